alto_tests(pup unit alto_pup)
