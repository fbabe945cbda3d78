add_executable(render-cube-bench
  clients.cpp effects.cpp glmark2.cpp loading.cpp main.cpp measurement.cpp model_files.cpp
  programs.cpp props.cpp rendering.cpp shaders.cpp whole_process.cpp workloads.cpp)
target_include_directories(render-cube-bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(render-cube-bench PRIVATE rc_scenes rc_raster rc_gl_backend rc_golden TBB::tbb)
target_compile_definitions(render-cube-bench PRIVATE
  RENDER_CUBE_PROGRAM="$<TARGET_FILE:render-cube>" MESA_FOLDER="${osmesa_LIBDIR}"
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BENCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
  "RENDER_CUBE_HAS_OSMESA=$<IN_LIST:osmesa,$<TARGET_PROPERTY:GL_BACKENDS>>")
set_property(TARGET render-cube-bench PROPERTY GL_BACKENDS ${RENDER_CUBE_GL_BACKENDS})
add_dependencies(render-cube-bench render-cube)

if(osmesa IN_LIST RENDER_CUBE_GL_BACKENDS)
  add_executable(plain-osmesa plain_osmesa.cpp)
  target_include_directories(plain-osmesa SYSTEM PRIVATE ${STB_INCLUDE_DIR})
  target_link_libraries(plain-osmesa PRIVATE rc_scenes PkgConfig::osmesa)
  target_compile_options(plain-osmesa PRIVATE ${RC_HOT_OPTIONS})

  add_executable(plain-shadertoy plain_shadertoy.cpp)
  target_include_directories(plain-shadertoy SYSTEM PRIVATE ${STB_INCLUDE_DIR})
  target_link_libraries(plain-shadertoy PRIVATE PkgConfig::osmesa)
  target_compile_options(plain-shadertoy PRIVATE ${RC_HOT_OPTIONS})

  # Programs that find our driver beside them, or Mesa's OSMesa through LD_LIBRARY_PATH.
  add_executable(gl-program gl_program.cpp)
  target_link_libraries(gl-program PRIVATE rc_images rc_gl_driver)
  target_link_options(gl-program PRIVATE LINKER:--enable-new-dtags)
  add_dependencies(render-cube-bench plain-osmesa plain-shadertoy gl-program)
endif()
