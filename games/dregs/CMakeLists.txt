add_subdirectory(runtime)

add_executable(build_dregs_game tool/build_game.cpp)
target_link_libraries(build_dregs_game PRIVATE alto_dregs_runtime alto_gdl)

# Each NAME.gdl is a game, with NAME.c and NAME_*.c.
set(folder ${CMAKE_CURRENT_SOURCE_DIR}/games)
file(GLOB games CONFIGURE_DEPENDS RELATIVE ${folder} games/*.gdl)
file(GLOB game_headers CONFIGURE_DEPENDS games/*.h)
set(images "")
foreach(game IN LISTS games)
    cmake_path(GET game STEM name)
    file(GLOB c_files CONFIGURE_DEPENDS RELATIVE ${folder} games/${name}.c games/${name}_*.c)
    set(sources ${game} ${c_files})
    list(TRANSFORM sources PREPEND ${folder}/ OUTPUT_VARIABLE paths)
    set(stem ${PROJECT_BINARY_DIR}/${name})
    add_custom_command(OUTPUT ${stem}.boot ${stem}.debug ${stem}.lst
        COMMAND build_dregs_game ${stem} ${sources}
        DEPENDS build_dregs_game ${paths} ${game_headers}
        WORKING_DIRECTORY ${folder}
        COMMENT "Compiling ${game}"
        VERBATIM)
    list(APPEND images ${stem}.boot ${stem}.debug)
endforeach()

alto_library(dregs_games PUBLIC alto_support)
alto_embed(alto_dregs_games embedded_dregs_games ${PROJECT_BINARY_DIR} ${images})
