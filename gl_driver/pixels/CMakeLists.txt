target_sources(rc_gl_driver PRIVATE
  draw_pixels.cpp encoding.cpp fragments.cpp image_arguments.cpp layout.cpp pixel_maps.cpp
  pixel_modes.cpp polygon_stipple.cpp read_pixels.cpp stretch.cpp transfer.cpp)
