alto_tests(roms unit alto_roms PkgConfig::zlib)
