target_sources(rc_gl_driver PRIVATE
  attachments.cpp blit.cpp clearing.cpp framebuffer_object.cpp renderbuffers.cpp surface.cpp
  view.cpp)
