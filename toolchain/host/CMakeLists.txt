alto_library(host PUBLIC alto_toolchain)

set(runtime_folder ${PROJECT_SOURCE_DIR}/games/runtime)
file(GLOB runtime_sources CONFIGURE_DEPENDS ${runtime_folder}/*.c)
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS *.c *.h)
alto_embed(alto_host embedded_runtime_sources ${runtime_folder} ${runtime_sources})
alto_embed(alto_host embedded_host_sources ${CMAKE_CURRENT_SOURCE_DIR} ${host_sources})
