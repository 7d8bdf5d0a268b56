alto_tests(runtime system alto_lab alto_roms alto_toolchain)
target_compile_definitions(runtime_tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
