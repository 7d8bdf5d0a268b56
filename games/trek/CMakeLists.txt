file(GLOB tool_sources CONFIGURE_DEPENDS tool/*.cpp)
add_executable(build_trek ${tool_sources})
target_link_libraries(build_trek PRIVATE alto_microcode alto_toolchain)

file(GLOB_RECURSE game_headers CONFIGURE_DEPENDS *.h)
file(GLOB_RECURSE game_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c *.asm *.mu)
set(stem ${PROJECT_BINARY_DIR}/trek)
add_custom_command(OUTPUT ${stem}.boot ${stem}.debug ${stem}.dsk ${stem}.lst
    COMMAND build_trek . ${stem} ${game_sources}
    DEPENDS build_trek ${game_headers} ${game_sources}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Compiling Trek"
    VERBATIM)

alto_library(trek PUBLIC alto_support)
alto_embed(alto_trek embedded_trek ${PROJECT_BINARY_DIR} ${stem}.boot ${stem}.debug)
