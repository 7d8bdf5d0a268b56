alto_tests(mu_command system alto_microcode alto_media)
