# The .cpp files of the current folder as the library alto_NAME. Further arguments go to target_link_libraries.
function(alto_library name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_library(alto_${name} STATIC ${sources})
    target_include_directories(alto_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(alto_${name} ${ARGN})
endfunction()

# The .cpp files of the current folder as the program NAME_tests, linked with the further arguments.
# KIND is `unit` (also run under the sanitizers) or `system` (runs the alto binary, or whole programs on a machine).
function(alto_tests name kind)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE alto_test_helpers GTest::gmock_main ${ARGN})
    target_compile_options(${name}_tests PRIVATE -O0) # Test bodies take far longer to optimise than to run.
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES LABELS ${kind})
    if(kind STREQUAL "unit")
        add_dependencies(unit_tests ${name}_tests)
    else()
        add_dependencies(${name}_tests alto)
    endif()
endfunction()

# Adds to `target` the definition of `alto::EmbeddedFiles alto::FUNCTION()`, which holds the files given as further
# arguments (absolute paths, generated ones too) under their names relative to `base`.
function(alto_embed target function base)
    set(data "")
    set(entries "")
    foreach(file IN LISTS ARGN)
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${base} OUTPUT_VARIABLE name)
        string(MAKE_C_IDENTIFIER "${function}_${name}" symbol)
        string(APPEND data
            "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${file}\"\n${symbol}_end: .popsection)\");\n"
            "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
        string(APPEND entries "        {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    endforeach()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "support/embedded.hpp"
@data@
namespace alto {
EmbeddedFiles @function@() {
    static const EmbeddedFile files[] = {
@entries@    };
    return files;
}
}
]])
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}" SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(${target} PRIVATE ${source})
endfunction()
