add_folder(frame USES images HOT SOURCES
  frame.cpp mesh.cpp picture.cpp primitives.cpp surfaces.cpp texels.cpp texture.cpp validation.cpp
  pbr/albedo.cpp pbr/color.cpp pbr/environment.cpp pbr/environment_filter.cpp pbr/pbr.cpp)
