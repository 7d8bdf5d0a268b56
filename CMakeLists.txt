cmake_minimum_required(VERSION 3.24)
project(Altissimo VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(support)
add_subdirectory(microcode)
add_subdirectory(roms)
add_subdirectory(emulator/media)
add_subdirectory(toolchain)
add_subdirectory(emulator/cli)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
