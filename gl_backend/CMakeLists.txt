# Headers only: the drivers are loaded on demand.
find_path(GL_INCLUDE_DIR GL/glext.h REQUIRED)
find_path(EGL_INCLUDE_DIR EGL/egl.h REQUIRED)

add_folder(gl_backend USES frame)
add_hot_sources(gl_backend readback.cpp)
target_include_directories(rc_gl_backend SYSTEM PRIVATE ${GL_INCLUDE_DIR} ${EGL_INCLUDE_DIR})
