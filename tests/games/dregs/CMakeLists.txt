pkg_check_modules(tirpc REQUIRED IMPORTED_TARGET libtirpc)
alto_tests(dregs system alto_dregs_games alto_dregs_runtime alto_gdl alto_host alto_hosted alto_lab alto_trek PkgConfig::tirpc)
