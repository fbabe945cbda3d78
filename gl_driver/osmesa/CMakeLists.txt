target_sources(rc_gl_driver PRIVATE memory_surface.cpp osmesa.cpp)
