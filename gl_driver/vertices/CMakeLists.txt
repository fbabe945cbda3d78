target_sources(rc_gl_driver PRIVATE
  array_drawing.cpp array_reading.cpp arrays.cpp assembly.cpp buffer_objects.cpp evaluators.cpp
  immediate.cpp vertex_list.cpp)
