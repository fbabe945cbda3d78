target_sources(rc_gl_driver PRIVATE capture.cpp)
