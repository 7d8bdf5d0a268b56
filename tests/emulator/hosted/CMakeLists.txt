alto_tests(hosted system alto_host alto_hosted alto_lab alto_roms)
