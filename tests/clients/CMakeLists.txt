# Programs on our OpenGL driver, through `render-cube run`.
pkg_check_modules(client_gl REQUIRED IMPORTED_TARGET gl egl x11)

set(programs listener painter timekeeper)
foreach(program ${programs})
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE PkgConfig::client_gl rc_gl_driver)
  set_target_properties(${program} PROPERTIES SKIP_BUILD_RPATH ON)  # finding the driver is run's job
endforeach()

add_folder_tests(clients LIBRARIES rc_raster SOURCES
  ../cli/shell.cpp capture_test.cpp diagnosis_test.cpp mujoco_test.cpp repeating_test.cpp
  run_test.cpp scenes_test.cpp shader_clients_test.cpp windows_test.cpp)
add_dependencies(test_clients render-cube ${programs})
target_compile_definitions(test_clients PRIVATE RENDER_CUBE_PROGRAM="$<TARGET_FILE:render-cube>"
                                                RENDER_CUBE_CLIENTS="${CMAKE_CURRENT_BINARY_DIR}")
if(RENDER_CUBE_SANITIZE)
  target_compile_definitions(test_clients PRIVATE RENDER_CUBE_SANITIZED)
endif()

# The rest is for scripts/test-clients, which installs what it needs and builds this target.
add_custom_target(clients)
add_dependencies(clients test_clients test_windows swap_recorder)

add_executable(test_windows EXCLUDE_FROM_ALL egl_window_test.cpp glx_test.cpp)
target_link_libraries(test_windows PRIVATE rc_test_support PkgConfig::client_gl)

add_library(swap_recorder MODULE EXCLUDE_FROM_ALL swap_recorder.cpp)
target_link_libraries(swap_recorder PRIVATE rc_images PkgConfig::client_gl)

find_library(GLUT_LIBRARY glut)
if(GLUT_LIBRARY)
  add_executable(emboss_cube EXCLUDE_FROM_ALL
                 ${PROJECT_SOURCE_DIR}/examples/emboss_cube/emboss_cube.cpp)
  target_link_libraries(emboss_cube PRIVATE ${GLUT_LIBRARY} PkgConfig::client_gl)
  add_dependencies(clients emboss_cube)
endif()

# Debian's CMake package of MuJoCo names headers that it doesn't bring.
find_library(MUJOCO_LIBRARY mujoco)
if(MUJOCO_LIBRARY)
  add_executable(mujoco_frames EXCLUDE_FROM_ALL mujoco_frames.cpp)
  target_link_libraries(mujoco_frames PRIVATE ${MUJOCO_LIBRARY} rc_images rc_gl_driver)
  # So that LD_LIBRARY_PATH can give it Mesa's OSMesa in place of ours.
  target_link_options(mujoco_frames PRIVATE LINKER:--enable-new-dtags)
  add_dependencies(clients mujoco_frames)
endif()
