file(GLOB_RECURSE dregs_headers CONFIGURE_DEPENDS *.h)
file(GLOB dregs_sources CONFIGURE_DEPENDS *.c)

alto_library(dregs_runtime PUBLIC alto_toolchain)
alto_embed(alto_dregs_runtime embedded_dregs_headers ${CMAKE_CURRENT_SOURCE_DIR} ${dregs_headers})
alto_embed(alto_dregs_runtime embedded_dregs_sources ${CMAKE_CURRENT_SOURCE_DIR} ${dregs_sources})
