target_sources(rc_gl_driver PRIVATE
  draw_pixels.cpp encoding.cpp fragments.cpp image_arguments.cpp layout.cpp packing.cpp
  pixel_modes.cpp read_pixels.cpp stretch.cpp transfer.cpp unpacking.cpp)
set_source_files_properties(packing.cpp unpacking.cpp TARGET_DIRECTORY rc_gl_driver
                            PROPERTIES COMPILE_OPTIONS "${RC_HOT_OPTIONS}")
