find_file(GL_REGISTRY gl.xml PATH_SUFFIXES share/khronos-api NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_package(Threads REQUIRED)

set(root ${PROJECT_BINARY_DIR}/include/gl_driver)
file(MAKE_DIRECTORY ${root})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/gl_driver SYMBOLIC)
include(api/Registry.cmake)
generate_from_registry(${GL_REGISTRY} ${root}/gl_registry)

if(RENDER_CUBE_SANITIZE AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # That check compares addresses of type information, and ours is private to the library.
  add_compile_options(-fno-sanitize=function)
endif()

# One library has every door, so that a thread has one current context whichever door made it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
set(xlib_sources ${sources})
list(FILTER xlib_sources INCLUDE REGEX "^(glx|x11)/")
set(preload_sources ${sources})
list(FILTER preload_sources INCLUDE REGEX "^preload/")
list(REMOVE_ITEM sources ${xlib_sources} ${preload_sources})
add_library(rc_gl_driver SHARED ${sources})
add_hot_sources(gl_driver
  pixels/packing.cpp pixels/unpacking.cpp textures/texel_formats.cpp
  vertices/array_format.cpp vertices/array_reading.cpp vertices/assembly.cpp vertices/immediate.cpp vertices/vertex_list.cpp)
# Its thousands of weak stubs cannot share a unit with the real commands, and need no optimising.
set_source_files_properties(api/commands.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS -O0)
target_include_directories(rc_gl_driver PRIVATE ${root})
target_link_libraries(rc_gl_driver PRIVATE rc_explain rc_glsl rc_glx Threads::Threads)

# Apart from the rest, so that a unity build doesn't spread Xlib's macros. Xlib is not linked.
pkg_check_modules(x11 REQUIRED x11)
add_library(rc_glx OBJECT ${xlib_sources})
target_include_directories(rc_glx PRIVATE ${root})
target_include_directories(rc_glx SYSTEM PRIVATE ${x11_INCLUDE_DIRS})
target_link_libraries(rc_glx PRIVATE rc_raster rc_glsl)

# The host may have loaded an older C++ runtime, as conda's Python does, so the driver has its own.
# A sanitizer needs the shared one.
include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ RC_HAS_STATIC_RUNTIME)
if(RC_HAS_STATIC_RUNTIME AND NOT RENDER_CUBE_SANITIZE)
  target_link_options(rc_gl_driver PRIVATE -static-libstdc++)
  set_source_files_properties(api/private_fmt.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS -O0)
else()
  remove_sources(gl_driver api/private_fmt.cpp)
endif()

# It is never unloaded, since its threads may outlive the last context. Its own calls and addresses
# are bound within it, whatever other GL the host has.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)
target_link_options(rc_gl_driver PRIVATE
  LINKER:--version-script=${exports},-Bsymbolic,-z,nodelete,--as-needed,--gc-sections)
set_target_properties(rc_gl_driver PROPERTIES
  OUTPUT_NAME OSMesa SOVERSION 8 LINK_DEPENDS ${exports}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/render-cube)

# For __EGL_VENDOR_LIBRARY_FILENAMES. The folder must be in LD_LIBRARY_PATH.
file(WRITE ${PROJECT_BINARY_DIR}/lib/render-cube/egl_vendor.json
     [[{"file_format_version": "1.0.0", "ICD": {"library_path": "libOSMesa.so.8"}}]] "\n")

# What libGLX loads when __GLX_VENDOR_LIBRARY_NAME is rendercube.
file(CREATE_LINK libOSMesa.so.8 ${PROJECT_BINARY_DIR}/lib/render-cube/libGLX_rendercube.so.0
     SYMBOLIC)

# What `run` preloads to hold a program's clocks and random numbers. It enters every process of the
# program, so it needs only the C library: once optimised, it calls nothing of C++'s.
add_library(rc_preload MODULE ${preload_sources})
target_include_directories(rc_preload PRIVATE ${root} ${PROJECT_BINARY_DIR}/include/base)
target_compile_options(rc_preload PRIVATE -O3 -fno-exceptions -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_options(rc_preload PRIVATE -fno-sanitize=all LINKER:--as-needed)
set_target_properties(rc_preload PROPERTIES OUTPUT_NAME render-cube-preload
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/render-cube)
add_dependencies(rc_gl_driver rc_preload)
