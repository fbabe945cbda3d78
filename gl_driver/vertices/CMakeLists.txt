target_sources(rc_gl_driver PRIVATE
  array_drawing.cpp array_reading.cpp arrays.cpp assembly.cpp buffer_objects.cpp evaluators.cpp
  immediate.cpp vertex_list.cpp)
set_source_files_properties(array_reading.cpp assembly.cpp immediate.cpp vertex_list.cpp
                            TARGET_DIRECTORY rc_gl_driver
                            PROPERTIES COMPILE_OPTIONS "${RC_HOT_OPTIONS}")
