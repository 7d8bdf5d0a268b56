alto_tests(compiled_code system alto_engine alto_host alto_hosted alto_roms alto_toolchain)
target_compile_definitions(compiled_code_tests PRIVATE TOOLCHAIN_TESTS="${CMAKE_CURRENT_SOURCE_DIR}/..")
