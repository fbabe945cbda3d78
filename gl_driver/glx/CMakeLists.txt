pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)

# Apart from the rest, so that a unity build doesn't spread Xlib's macros.
add_library(rc_glx OBJECT
  config_functions.cpp configs.cpp context_functions.cpp drawable.cpp drawable_functions.cpp
  errors.cpp font.cpp objects.cpp vendor.cpp visuals.cpp)
target_include_directories(rc_glx PRIVATE ${PROJECT_BINARY_DIR}/include/gl_driver)
target_link_libraries(rc_glx PRIVATE rc_raster PkgConfig::x11)
target_link_libraries(rc_gl_driver PRIVATE rc_glx)

# What libGLX loads when __GLX_VENDOR_LIBRARY_NAME is rendercube.
file(CREATE_LINK libOSMesa.so.8 ${PROJECT_BINARY_DIR}/lib/render-cube/libGLX_rendercube.so.0
     SYMBOLIC)
