alto_tests(cable unit alto_ethernet)
