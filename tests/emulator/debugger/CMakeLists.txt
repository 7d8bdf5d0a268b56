alto_tests(debugger unit alto_debugger alto_roms alto_toolchain)
