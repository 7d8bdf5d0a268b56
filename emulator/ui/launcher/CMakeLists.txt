alto_library(launcher PUBLIC alto_ui PRIVATE alto_roms tomlplusplus::tomlplusplus PkgConfig::xxhash)
