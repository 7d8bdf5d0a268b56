alto_tests(window system alto_media alto_machine X11)
