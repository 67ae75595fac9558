# What is installed with the program, and the Debian package. The library's rules are in core/grid.
include(GNUInstallDirs)

# So that the program still finds a Qt that is not the system's.
set_target_properties(gridtune PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS gridtune)
# The program has these built in. The files are for the command line, and to copy from.
install(DIRECTORY ../dropins ../examples ../lessons ../manual ../recorders
    DESTINATION ${CMAKE_INSTALL_DATADIR}/gridtune)
install(DIRECTORY ../adapters DESTINATION ${CMAKE_INSTALL_DATADIR}/gridtune
    FILES_MATCHING PATTERN "example*" PATTERN "*.mjs" PATTERN types.d.ts
    PATTERN dropins EXCLUDE PATTERN harnesses EXCLUDE)

install(FILES gridtune.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES gridtune.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ../icons/gridtune.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

if(NOT CMAKE_CROSSCOMPILING)
    install(CODE "
        include([[${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake]])
        write_man_page([[$<TARGET_FILE:gridtune>]] [[${CMAKE_CURRENT_BINARY_DIR}/gridtune.1]])")
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridtune.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gridtune authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor for tuning a game's collision broadphase")
set(CPACK_PACKAGE_DESCRIPTION_FILE ${CMAKE_CURRENT_SOURCE_DIR}/description.txt)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/before_packing.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps sees only what is linked, and Qt loads the plugins for icons and displays as it runs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6svg6, qt6-qpa-plugins")
# An adapter needs the runtime of its own language, and no other.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nodejs, luajit | lua5.4, mono-mcs, godot3-server, g++ | clang")
include(CPack)
