include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})
set(doc ${share}/doc/altissimo)

install(TARGETS alto)
install(FILES alto.desktop DESTINATION ${share}/applications)
install(FILES altissimo.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES completion/alto DESTINATION ${share}/bash-completion/completions)
install(FILES completion/_alto DESTINATION ${share}/zsh/vendor-completions)
install(FILES completion/alto.fish DESTINATION ${share}/fish/vendor_completions.d)

install(FILES copyright ../README.md ../CHANGELOG.md ../emulator/ui/kiosk/kiosk.toml DESTINATION ${doc})
install(DIRECTORY ../docs ../games/examples DESTINATION ${doc})

# Of the fonts that the binary embeds, and the libraries that are compiled into it.
foreach(package fonts-dejavu-core fonts-inter fonts-sil-charis libasio-dev libcli11-dev libfmt-dev libimgui-dev
        libtomlplusplus-dev libxbyak-dev nlohmann-json3-dev)
    file(REAL_PATH /usr/share/doc/${package}/copyright licence)
    if(EXISTS ${licence})
        install(FILES ${licence} DESTINATION ${doc}/licences RENAME ${package})
    else()
        install(CODE "message(WARNING \"Found no licence of ${package}; add it before you distribute this copy.\")")
    endif()
endforeach()

# These are made as they are installed: the manual page by the program, and the unit for the prefix, known only then.
configure_file(install_generated.cmake.in install_generated.cmake @ONLY)
install(CODE "set(alto \"$<TARGET_FILE:alto>\")")
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/install_generated.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME altissimo)
set(CPACK_PACKAGE_CONTACT "The Altissimo maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "cycle-accurate Xerox Alto emulator")
set(CPACK_PACKAGE_DESCRIPTION [[
Altissimo emulates the Alto and its 3 Mbps Ethernet, and needs no file of
Xerox's. It has its own microcode, networked games, a C compiler, a debugger
and a kiosk for museums, and it boots the original software too.]])
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION otherosfs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS cpp)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, gcc, libpcap0.8")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cage, nats-server, seatd, xwayland")
include(CPack)
