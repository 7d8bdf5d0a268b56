alto_tests(gateway unit alto_ethernet)
