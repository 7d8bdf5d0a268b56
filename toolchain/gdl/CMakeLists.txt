alto_library(gdl PUBLIC alto_c PRIVATE PkgConfig::xxhash)
