alto_library(microcode PUBLIC alto_support)
alto_embed(alto_microcode mu_definitions ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/standard_definitions.mu)
