# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

# scripts/run leaves the driver unbuilt until it is needed.
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${CMAKE_COMMAND}]]
              --build [[${PROJECT_BINARY_DIR}]] --target rc_gl_driver)")

install(TARGETS render-cube)

# `run` looks for the driver in ../lib/render-cube. On the loader's own path it would capture
# programs that need a later OpenGL.
cmake_path(SET driver_folder NORMALIZE ${CMAKE_INSTALL_BINDIR}/../lib/render-cube)
install(TARGETS rc_gl_driver LIBRARY DESTINATION ${driver_folder})
install(FILES ${PROJECT_BINARY_DIR}/lib/render-cube/egl_vendor.json
              ${PROJECT_BINARY_DIR}/lib/render-cube/libGLX_rendercube.so.0
        DESTINATION ${driver_folder})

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
checks them against reference pictures or against OpenGL, and runs OpenGL 3.3
programs on the same rasterizer.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/CompressManPage.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see the libraries that are loaded on demand.
get_property(packages GLOBAL PROPERTY RC_PACKAGES_ON_DEMAND)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libosmesa6, libegl1, libegl-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "faketime, xvfb")
include(CPack)
