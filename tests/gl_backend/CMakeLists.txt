add_folder_tests(gl_backend LIBRARIES rc_gl_backend rc_glsl SOURCES
  backend_test.cpp fragments_test.cpp lighting_test.cpp shaders_test.cpp textures_test.cpp)
