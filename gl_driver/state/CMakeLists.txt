target_sources(rc_gl_driver PRIVATE
  fragments.cpp implementation.cpp lighting.cpp rasterization.cpp tables.cpp transform.cpp)
