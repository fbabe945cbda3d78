target_sources(rc_gl_driver PRIVATE
  image_commands.cpp image_store.cpp images.cpp internal_format.cpp mipmaps.cpp parameters.cpp
  targets.cpp tex_env.cpp texture_object.cpp units.cpp)
