target_sources(rc_gl_driver PRIVATE array_drawing.cpp arrays.cpp buffer_objects.cpp evaluators.cpp)
