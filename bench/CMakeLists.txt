pkg_check_modules(osmesa REQUIRED IMPORTED_TARGET osmesa)

add_executable(plain-osmesa plain_osmesa.cpp)
target_include_directories(plain-osmesa SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(plain-osmesa PRIVATE rc_scenes PkgConfig::osmesa)
target_compile_options(plain-osmesa PRIVATE ${RC_HOT_OPTIONS})

add_executable(render-cube-bench main.cpp measurement.cpp rendering.cpp whole_process.cpp workloads.cpp)
target_link_libraries(render-cube-bench PRIVATE rc_scenes rc_raster rc_gl_backend rc_golden TBB::tbb)
target_compile_definitions(render-cube-bench PRIVATE
  RENDER_CUBE_PROGRAM="$<TARGET_FILE:render-cube>" PLAIN_PROGRAM="$<TARGET_FILE:plain-osmesa>")
target_include_directories(render-cube-bench PRIVATE ${PROJECT_SOURCE_DIR})
add_dependencies(render-cube-bench render-cube plain-osmesa)
