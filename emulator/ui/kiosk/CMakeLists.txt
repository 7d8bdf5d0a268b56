# The rules of the exhibit, which know no window and no clock. view/ shows them.
alto_library(kiosk PUBLIC alto_lab PRIVATE PkgConfig::sodium tomlplusplus::tomlplusplus)
alto_embed(alto_kiosk usual_kiosk_file ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/kiosk.toml)
add_subdirectory(view)
