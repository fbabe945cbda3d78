# Headers only: the drivers are loaded on demand.
find_path(GL_INCLUDE_DIR GL/glext.h REQUIRED)
find_path(EGL_INCLUDE_DIR EGL/egl.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(rc_gl_backend STATIC ${sources})
target_include_directories(rc_gl_backend SYSTEM PRIVATE ${GL_INCLUDE_DIR} ${EGL_INCLUDE_DIR})
target_link_libraries(rc_gl_backend PUBLIC rc_core)
