# For scripts/test-clients. Debian's CMake package of MuJoCo names headers that it doesn't bring.
find_library(MUJOCO_LIBRARY mujoco)
if(MUJOCO_LIBRARY)
  add_executable(mujoco_frames EXCLUDE_FROM_ALL mujoco_frames.cpp)
  target_link_libraries(mujoco_frames PRIVATE ${MUJOCO_LIBRARY} rc_images rc_gl_driver)
  # So that LD_LIBRARY_PATH can give it Mesa's OSMesa in place of ours.
  target_link_options(mujoco_frames PRIVATE LINKER:--enable-new-dtags)
endif()
