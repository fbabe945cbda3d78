# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

add_custom_command(OUTPUT render-cube.1 COMMAND render-cube --manual-page > render-cube.1
                   DEPENDS render-cube)
add_custom_target(rc_manual_page DEPENDS render-cube.1)

# scripts/run builds neither until it is needed.
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${CMAKE_COMMAND}]]
              --build [[${PROJECT_BINARY_DIR}]] --target rc_gl_driver rc_manual_page)")

install(TARGETS render-cube)

# `run` looks for the driver in ../lib/render-cube. On the loader's own path it would capture
# programs that need a later OpenGL.
cmake_path(SET driver_folder NORMALIZE ${CMAKE_INSTALL_BINDIR}/../lib/render-cube)
install(TARGETS rc_gl_driver rc_preload LIBRARY DESTINATION ${driver_folder})
install(FILES ${PROJECT_BINARY_DIR}/lib/render-cube/egl_vendor.json
              ${PROJECT_BINARY_DIR}/lib/render-cube/libGLX_rendercube.so.0
        DESTINATION ${driver_folder})

install(FILES ${PROJECT_BINARY_DIR}/render-cube.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/completion.bash RENAME render-cube
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES packaging/completion.zsh RENAME _render-cube
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)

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
    "Renders 3D models, scenes and GLSL shaders to pictures, videos and datasets on
the CPU, with no GPU or display. It checks them against reference pictures or
against OpenGL, and runs OpenGL 3.3 programs on the same rasterizer.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/DebianLayout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see the libraries that are loaded on demand.
get_property(packages GLOBAL PROPERTY RC_PACKAGES_ON_DEMAND)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "ffmpeg, libosmesa6, libegl1, libegl-mesa0, libgl1-mesa-dri, libxtst6, xvfb")
include(CPack)
