add_folder(models USES frame SOURCES
  assembly.cpp assets.cpp clips.cpp file_bytes.cpp geometry.cpp model.cpp parallel.cpp posing.cpp
  source.cpp summary.cpp
  assimp/child.cpp assimp/import.cpp assimp/isolation.cpp assimp/library.cpp assimp/materials.cpp
  assimp/meshes.cpp assimp/scene.cpp
  formats/3mf.cpp formats/face_list.cpp formats/mtl.cpp formats/off.cpp formats/xyz.cpp
  formats/xml_tags.cpp formats/zip.cpp
  gltf/animations.cpp gltf/document.cpp gltf/draco.cpp gltf/gltf.cpp gltf/json.cpp gltf/materials.cpp
  gltf/meshes.cpp gltf/meshopt.cpp gltf/rig.cpp gltf/textures.cpp
  materials/map_images.cpp materials/material_library.cpp materials/material_source.cpp
  meshes/ear_clipping.cpp meshes/spacing.cpp meshes/twins.cpp)

# These loop over a file's bytes or a mesh's vertices.
add_hot_sources(models
  formats/obj.cpp formats/obj_chunk.cpp formats/ply.cpp formats/ply_file.cpp
  formats/stl.cpp formats/text.cpp gltf/accessor.cpp
  meshes/attributes.cpp meshes/faces.cpp meshes/normals.cpp meshes/polygons.cpp
  meshes/primitive.cpp meshes/welding.cpp meshes/winding.cpp)

require_package(draco 1.5)
require_package(meshoptimizer 0.18)
# As a shared library, Draco would add to the start of every run.
if(TARGET draco::draco_static)
  target_link_libraries(rc_models PRIVATE draco::draco_static)
else()
  target_link_libraries(rc_models PRIVATE draco::draco)
endif()
target_link_libraries(rc_models PRIVATE
  meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::isal TBB::tbb)
include(assimp/Assimp.cmake)
