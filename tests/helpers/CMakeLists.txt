alto_library(test_helpers PUBLIC alto_support GTest::gmock rapidcheck PRIVATE PNG::PNG)
target_compile_options(alto_test_helpers PRIVATE -O0)
target_compile_definitions(alto_test_helpers PRIVATE ALTO_BINARY="${PROJECT_BINARY_DIR}/alto")
target_compile_definitions(alto_test_helpers PUBLIC ALTO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
