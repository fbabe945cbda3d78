#include <assimp/scene.h>

#include <algorithm>

#include "base/errors.h"
#include "models/assimp/imported.h"

namespace rc::models {
namespace {

template <class Vector, class Source>
std::vector<Vector> copy_attribute(const Source* values, unsigned count) {
  std::vector<Vector> copy(values != nullptr ? count : 0);
  for (std::size_t i = 0; i < copy.size(); ++i) {
    copy[i] = read_little_endian<Vector>(reinterpret_cast<const char*>(values + i));
  }
  return copy;
}

std::vector<vec3> copy_offsets(const aiVector3D* values, const std::vector<vec3>& from) {
  std::vector<vec3> offsets = copy_attribute<vec3>(values, from.size());
  for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i] -= from[i];
  return offsets;
}

// A vertex that no bone moves is given to the joint after the last bone.
std::vector<std::vector<Influences>> copy_influences(const aiMesh& mesh) {
  std::vector<std::vector<Influences>> lists;
  Indices counts(mesh.mNumVertices);
  const auto add = [&](unsigned vertex, std::uint32_t joint, float weight) {
    const std::uint32_t slot = counts[vertex]++;
    if (slot / 4 == lists.size()) lists.emplace_back(mesh.mNumVertices);
    lists[slot / 4][vertex].joints[slot % 4] = joint;
    lists[slot / 4][vertex].weights[static_cast<int>(slot % 4)] = weight;
  };
  for (std::uint32_t joint = 0; joint < mesh.mNumBones; ++joint) {
    for (const aiVertexWeight& w :
         std::span(mesh.mBones[joint]->mWeights, mesh.mBones[joint]->mNumWeights)) {
      if (w.mVertexId < mesh.mNumVertices && w.mWeight > 0) add(w.mVertexId, joint, w.mWeight);
    }
  }
  for (unsigned vertex = 0; mesh.mNumBones > 0 && vertex < mesh.mNumVertices; ++vertex) {
    if (counts[vertex] == 0) add(vertex, mesh.mNumBones, 1);
  }
  return lists;
}

Primitive copy_vertices(const aiMesh& mesh, const std::array<int, 2>& uv_sets) {
  // Assimp 5.4 leaves gaps where a Collada file's sets don't start at 0.
  std::vector<const aiVector3D*> uvs(std::begin(mesh.mTextureCoords),
                                     std::end(mesh.mTextureCoords));
  std::stable_partition(uvs.begin(), uvs.end(),
                        [](const aiVector3D* set) { return set != nullptr; });
  const unsigned count = mesh.mNumVertices;
  Primitive copy{{.positions = copy_attribute<vec3>(mesh.mVertices, count),
                  .normals = copy_attribute<vec3>(mesh.mNormals, count),
                  .uvs = copy_attribute<vec2>(uvs[uv_sets[0]], count),
                  .colors = copy_attribute<vec4>(mesh.mColors[0], count),
                  .uvs2 = copy_attribute<vec2>(uvs[uv_sets[1]], count)},
                 mesh.mName.C_Str()};
  if (copy.uvs.empty()) std::swap(copy.uvs, copy.uvs2);
  if (std::ranges::all_of(copy.colors, [](const vec4& color) { return color.a == 0; })) {
    for (vec4& color : copy.colors) color.a = 1;
  }
  copy.deformation.influences = copy_influences(mesh);
  for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
    MorphTarget& target = copy.deformation.targets.emplace_back();
    if (shape->mNumVertices != count) continue;
    target = {copy_offsets(shape->mVertices, copy.positions),
              copy_offsets(shape->mNormals, copy.normals)};
  }
  return copy;
}

}  // namespace

std::vector<Primitive> copy_mesh(const aiMesh& mesh, std::uint32_t material,
                                 const std::vector<ImportedMaterial>& materials) {
  std::vector<Primitive> primitives;
  for (const Topology topology : {Topology::triangles, Topology::lines, Topology::points}) {
    Indices indices;
    Indices sizes;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      const unsigned size = face.mNumIndices;
      if (topology == Topology::triangles ? size < 3
                                          : size != (topology == Topology::lines ? 2 : 1))
        continue;
      indices.insert(indices.end(), face.mIndices, face.mIndices + size);
      if (size >= 3) sizes.push_back(size);
    }
    if (indices.empty()) continue;
    Primitive& copy =
        primitives.emplace_back(copy_vertices(mesh, materials.at(material).uv_sets()));
    if (std::ranges::max(indices) >= copy.positions.size()) {
      throw InputError("a face has an index that is out of range; export the file again");
    }
    copy.topology = topology;
    copy.indices = std::move(indices);
    copy.polygon_sizes = std::move(sizes);
    copy.material = material;
    drop_unused_vertices(copy);
  }
  return primitives;
}

}  // namespace rc::models
