target_sources(rc_gl_driver PRIVATE
  image_commands.cpp image_store.cpp images.cpp internal_format.cpp mipmaps.cpp parameters.cpp
  targets.cpp tex_env.cpp texel_formats.cpp texture_object.cpp units.cpp)
set_source_files_properties(texel_formats.cpp TARGET_DIRECTORY rc_gl_driver
                            PROPERTIES COMPILE_OPTIONS "${RC_HOT_OPTIONS}")
