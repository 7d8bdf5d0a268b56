# The game's portable C, built for the host with the same family of compiler and the same sanitizers as the tests.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(CMAKE_C_COMPILER clang)
endif()
enable_language(C)
set(CMAKE_C_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(game ${PROJECT_SOURCE_DIR}/games/trek)
file(GLOB portable CONFIGURE_DEPENDS ${game}/rules/*.c ${game}/network/*.c ${game}/pilot/*.c)
add_library(trek_on_host STATIC ${portable})
set_target_properties(trek_on_host PROPERTIES UNITY_BUILD OFF C_STANDARD 99)
target_compile_options(trek_on_host PRIVATE -Wno-conversion) # On the Alto an int is an int16_t.
target_include_directories(trek_on_host PRIVATE ${game})
target_include_directories(trek_on_host SYSTEM INTERFACE ${game})

alto_tests(trek_rules unit trek_on_host)
