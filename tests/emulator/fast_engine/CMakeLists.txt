alto_tests(fast_engine unit alto_engine)
