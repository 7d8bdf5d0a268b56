alto_tests(machine unit alto_engine alto_roms)
