# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

install(TARGETS render-cube)
configure_file(packaging/render-cube.1.in render-cube.1 @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/render-cube.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/render-cube.bash RENAME render-cube
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# Laid out as in the source tree, so that the scenes' relative paths hold.
set(data_folder ${CMAKE_INSTALL_DATADIR}/render-cube)
install(DIRECTORY scenes/builtin scenes/examples DESTINATION ${data_folder}/scenes)
install(FILES scenes/scene.schema.json DESTINATION ${data_folder}/scenes)
install(DIRECTORY examples DESTINATION ${data_folder} USE_SOURCE_PERMISSIONS)

install(DIRECTORY docs TYPE DOC)
install(FILES README.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The render-cube authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Renders scenes and 3D models to PNG files on the CPU, with no GPU or display,
and checks them against reference pictures or against OpenGL.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/CompressManPage.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see the libraries that are loaded on demand.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libassimp${ASSIMP_SOVERSION})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libosmesa6, libegl1, libegl-mesa0, libgl1-mesa-dri")
include(CPack)
