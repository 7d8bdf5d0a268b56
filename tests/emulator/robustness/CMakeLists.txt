alto_tests(robustness system alto_image PkgConfig::archive)
