alto_tests(media unit alto_media PkgConfig::archive PkgConfig::xxhash)
