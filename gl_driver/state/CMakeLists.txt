target_sources(rc_gl_driver PRIVATE
  fog.cpp fragment_ops.cpp implementation.cpp lighting.cpp rasterization.cpp tables.cpp
  transform.cpp)
