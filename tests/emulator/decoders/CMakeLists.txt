alto_tests(decoders unit alto_decoders alto_engine alto_pup alto_roms)
