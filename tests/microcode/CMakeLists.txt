alto_tests(microcode unit alto_microcode)
