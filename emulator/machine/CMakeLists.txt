alto_library(machine PUBLIC alto_ethernet alto_media alto_microcode PRIVATE PkgConfig::xxhash)
