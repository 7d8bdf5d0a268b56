alto_tests(bridges unit alto_bridges)
