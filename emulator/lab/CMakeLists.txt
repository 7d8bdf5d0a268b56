alto_library(lab
    PUBLIC alto_engine
    PRIVATE alto_roms nlohmann_json::nlohmann_json PNG::PNG tomlplusplus::tomlplusplus PkgConfig::zstd)
