target_sources(rc_gl_driver PRIVATE
  binding.cpp image_commands.cpp image_store.cpp images.cpp internal_format.cpp mipmaps.cpp
  parameters.cpp targets.cpp tex_env.cpp tex_gen.cpp texture_object.cpp units.cpp)
