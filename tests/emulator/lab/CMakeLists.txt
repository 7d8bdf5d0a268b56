alto_tests(lab unit alto_lab alto_roms)
