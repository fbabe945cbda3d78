target_sources(rc_gl_driver PRIVATE
  fragment_ops.cpp implementation.cpp lighting.cpp rasterization.cpp tables.cpp transform.cpp)
