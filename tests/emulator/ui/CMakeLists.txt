alto_tests(ui unit alto_launcher)
