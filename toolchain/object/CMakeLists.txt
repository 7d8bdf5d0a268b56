alto_library(object PUBLIC alto_support PRIVATE PkgConfig::zstd)
