file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(alto ${sources})
target_compile_definitions(alto PRIVATE ALTO_VERSION="${PROJECT_VERSION}")
target_compile_options(alto PRIVATE -O1) # CLI11 is slow to optimise, and nothing here is hot.
target_link_libraries(alto PRIVATE
    alto_debugger alto_debugger_ui alto_dregs_runtime alto_gdl alto_host alto_hosted_ui alto_kiosk_view alto_lab
    alto_launcher alto_media alto_microcode alto_roms alto_toolchain alto_ui CLI11::CLI11 PkgConfig::systemd)
set_target_properties(alto PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
