# Headers only: the drivers are loaded on demand.
find_path(GL_INCLUDE_DIR GL/glext.h REQUIRED)
find_path(EGL_INCLUDE_DIR EGL/egl.h REQUIRED)

add_folder(gl_backend USES frame SOURCES
  api.cpp draw_encoder.cpp egl_context.cpp frame_encoder.cpp gl_backend.cpp osmesa_context.cpp
  glsl/fixed_function.cpp glsl/lighting_model.cpp glsl/pbr.cpp glsl/programs.cpp
  objects/framebuffers.cpp objects/textures.cpp objects/vertex_buffers.cpp
  state/fragment_state.cpp state/lighting_state.cpp state/rasterization_state.cpp
  state/texture_state.cpp state/transform_state.cpp state/vertex_arrays.cpp)
add_hot_sources(gl_backend readback.cpp)
target_include_directories(rc_gl_backend SYSTEM PRIVATE ${GL_INCLUDE_DIR} ${EGL_INCLUDE_DIR})
