alto_tests(trek_machines system alto_lab alto_toolchain alto_trek)
