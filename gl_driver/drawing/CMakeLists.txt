target_sources(rc_gl_driver PRIVATE
  draw_state.cpp feedback.cpp queries.cpp queue.cpp raster_position.cpp
  derived_state.cpp thread_pool.cpp varying_materials.cpp)
