alto_library(ui PUBLIC alto_lab PkgConfig::sdl2 PkgConfig::imgui PRIVATE alto_debugger PkgConfig::sdl2_ttf tomlplusplus::tomlplusplus)

# The fonts go into the binary, so that the window looks the same wherever that is copied. In the order of Face.
set(font_folders "")
foreach(folder opentype/inter truetype/charis truetype/dejavu inter sil-charis-fonts dejavu-sans-mono-fonts truetype TTF OTF)
    list(APPEND font_folders share/fonts/${folder})
endforeach()
set(fonts "")
foreach(name Inter-Regular.otf Inter-SemiBold.otf CharisSIL-Regular.ttf CharisSIL-Bold.ttf DejaVuSansMono.ttf)
    find_file(ALTO_FONT_${name} ${name} REQUIRED PATH_SUFFIXES ${font_folders}
        DOC "A font to embed (Debian: fonts-inter, fonts-sil-charis, fonts-dejavu-core)")
    list(APPEND fonts ${ALTO_FONT_${name}})
endforeach()
alto_embed(alto_ui interface_fonts / ${fonts})

add_subdirectory(launcher)
