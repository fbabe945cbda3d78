find_package(OpenGL REQUIRED COMPONENTS EGL)

target_sources(test_gl_driver PRIVATE
  attachments_test.cpp queries_test.cpp
  egl_test.cpp framebuffers_test.cpp pixels_test.cpp
  texture_formats_test.cpp texture_updates_test.cpp textures_test.cpp)
target_link_libraries(test_gl_driver PRIVATE ${OPENGL_egl_LIBRARY})
target_compile_definitions(test_gl_driver PRIVATE
  RENDER_CUBE_EGL_VENDOR="${PROJECT_BINARY_DIR}/lib/render-cube/egl_vendor.json")
