alto_library(pup PUBLIC alto_ethernet)

add_executable(assemble_loader tool/assemble_loader.cpp)
target_link_libraries(assemble_loader PRIVATE alto_assembler alto_linker)

set(breath ${CMAKE_CURRENT_BINARY_DIR}/breath_of_life.bin)
add_custom_command(OUTPUT ${breath}
    COMMAND assemble_loader ${CMAKE_CURRENT_SOURCE_DIR}/boot_loader.asm ${breath}
    DEPENDS assemble_loader boot_loader.asm
    COMMENT "Assembling the network boot loader"
    VERBATIM)
alto_embed(alto_pup embedded_breath_of_life ${CMAKE_CURRENT_BINARY_DIR} ${breath})
