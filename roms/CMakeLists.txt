alto_library(roms PUBLIC alto_microcode PRIVATE PkgConfig::zlib)
