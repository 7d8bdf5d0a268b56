alto_tests(pack_command system alto_media PkgConfig::archive)
