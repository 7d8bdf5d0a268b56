alto_library(media PUBLIC alto_support PRIVATE PkgConfig::archive PkgConfig::xxhash PkgConfig::zlib Threads::Threads)
