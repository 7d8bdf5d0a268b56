alto_tests(engine unit alto_engine alto_roms)
