target_sources(rc_gl_driver PRIVATE
  accumulation.cpp attachments.cpp blit.cpp clearing.cpp framebuffer_object.cpp
  framebuffer_state.cpp renderbuffers.cpp surface.cpp view.cpp)
