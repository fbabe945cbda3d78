add_folder(models USES frame SOURCES
  assets.cpp file_bytes.cpp summary.cpp geometry.cpp gltf.cpp gltf_document.cpp gltf_materials.cpp gltf_nodes.cpp import.cpp
  isolation.cpp maps.cpp model.cpp mtl.cpp obj.cpp ply.cpp ply_file.cpp source.cpp stl.cpp text.cpp)
target_link_libraries(rc_models PRIVATE nlohmann_json::nlohmann_json)
include(Assimp.cmake)
