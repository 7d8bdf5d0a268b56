alto_tests(fast_lab system alto_lab)
