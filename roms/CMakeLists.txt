alto_library(roms PUBLIC alto_microcode PRIVATE PkgConfig::zlib)

add_executable(assemble_rom tool/assemble_rom.cpp)
target_link_libraries(assemble_rom PRIVATE alto_microcode)

file(GLOB rom_sources CONFIGURE_DEPENDS mu/*.mu)
set(rom_image ${CMAKE_CURRENT_BINARY_DIR}/rom.packed)
add_custom_command(OUTPUT ${rom_image}
    COMMAND assemble_rom ${CMAKE_CURRENT_SOURCE_DIR}/mu/rom.mu ${rom_image}
    DEPENDS assemble_rom ${rom_sources}
    COMMENT "Assembling the ROM")

alto_embed(alto_roms embedded_rom_image ${CMAKE_CURRENT_BINARY_DIR} ${rom_image})
alto_embed(alto_roms embedded_rom_sources ${CMAKE_CURRENT_SOURCE_DIR}/mu ${rom_sources})
