add_folder(models USES frame)

# These loop over a file's bytes or a mesh's vertices.
add_hot_sources(models
  formats/obj.cpp formats/obj_chunk.cpp formats/obj_smoothing.cpp formats/ply.cpp
  formats/ply_file.cpp formats/stl.cpp formats/text.cpp formats/xyz.cpp formats/xyz_table.cpp
  gltf/accessor.cpp materials/map_images.cpp materials/tile_baking.cpp
  meshes/attributes.cpp meshes/faces.cpp meshes/normals.cpp meshes/polygons.cpp
  meshes/primitive.cpp meshes/welding.cpp meshes/winding.cpp)

require_package(meshoptimizer 0.18)
# Debian's CMake package of Draco has absolute paths, which a cross build cannot use. As a shared
# library, Draco would add to the start of every run.
pkg_check_modules(draco REQUIRED draco)
require_version(Draco ${draco_VERSION} 1.5)
find_library(DRACO_LIBRARY NAMES libdraco.a draco REQUIRED)
target_link_libraries(rc_models PRIVATE ${DRACO_LIBRARY}
  meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::isal TBB::tbb)

find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h REQUIRED)
find_path(EXPAT_INCLUDE_DIR expat.h REQUIRED)
find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)
target_include_directories(rc_models SYSTEM PRIVATE
  ${ASSIMP_INCLUDE_DIR} ${EXPAT_INCLUDE_DIR} ${ZIP_INCLUDE_DIR})
foreach(library assimp expat zip)
  load_on_demand(rc_models ${library})
endforeach()
