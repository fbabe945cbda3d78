# Headers only: the drivers are loaded on demand.
find_path(GL_INCLUDE_DIR GL/glext.h REQUIRED)
find_path(EGL_INCLUDE_DIR EGL/egl.h REQUIRED)

add_folder(gl_backend USES frame SOURCES
  api.cpp egl_context.cpp fragment_state.cpp gl_backend.cpp lighting_state.cpp osmesa_context.cpp
  programs.cpp resources.cpp texture_state.cpp transform_state.cpp vertex_arrays.cpp)
target_include_directories(rc_gl_backend SYSTEM PRIVATE ${GL_INCLUDE_DIR} ${EGL_INCLUDE_DIR})
