alto_tests(rom_running system alto_lab alto_roms)
