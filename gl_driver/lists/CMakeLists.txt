target_sources(rc_gl_driver PRIVATE lists.cpp meshes.cpp)
