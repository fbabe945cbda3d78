target_sources(rc_gl_driver PRIVATE libgl_bridge.cpp memory_surface.cpp osmesa.cpp)
