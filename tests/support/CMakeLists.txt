alto_tests(support unit)
