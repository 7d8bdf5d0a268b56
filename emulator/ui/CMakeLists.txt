alto_library(ui PUBLIC alto_lab PkgConfig::sdl2 PkgConfig::imgui PRIVATE tomlplusplus::tomlplusplus)

# The font goes into the binary, so that the window looks the same wherever that is copied.
find_file(ALTO_FONT DejaVuSans.ttf REQUIRED
    PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/truetype share/fonts/TTF
    DOC "The interface's font (Debian: fonts-dejavu-core)")
cmake_path(GET ALTO_FONT PARENT_PATH font_folder)
alto_embed(alto_ui interface_font ${font_folder} ${ALTO_FONT})
