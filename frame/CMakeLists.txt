add_folder(frame USES images HOT SOURCES
  frame.cpp mesh.cpp picture.cpp texture.cpp validation.cpp)
