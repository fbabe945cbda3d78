add_folder(frame USES images HOT SOURCES
  environment.cpp environment_filter.cpp frame.cpp mesh.cpp pbr.cpp pbr_albedo.cpp pbr_color.cpp
  picture.cpp primitives.cpp texels.cpp texture.cpp validation.cpp)
