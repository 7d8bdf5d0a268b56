alto_library(lab
    PUBLIC alto_bridges alto_engine alto_image alto_pup
    PRIVATE alto_dregs_games alto_roms alto_trek nlohmann_json::nlohmann_json PNG::PNG TBB::tbb tomlplusplus::tomlplusplus PkgConfig::zstd)
