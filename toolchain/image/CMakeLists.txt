alto_library(image PUBLIC alto_linker alto_media PRIVATE alto_assembler)
alto_embed(alto_image embedded_disk_loader ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/disk_loader.asm)
