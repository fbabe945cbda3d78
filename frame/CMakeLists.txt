add_folder(frame USES images HOT SOURCES
  frame.cpp mesh.cpp picture.cpp texels.cpp texture.cpp validation.cpp)
