alto_tests(toolchain unit alto_toolchain)
target_compile_definitions(toolchain_tests PRIVATE TOOLCHAIN_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
