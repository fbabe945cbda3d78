// Assimp through its C interface, in a process of its own.
#include "models/import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/errors.h"
#include "base/shared_library.h"
#include "models/isolation.h"

namespace rc::models {

void transfer(Channel& channel, ImportedMesh& mesh) {
  MeshData& data = mesh.data;
  channel(data.positions, data.normals, data.uvs, data.colors, data.indices, mesh.material);
}

void transfer(Channel& channel, ImportedPlacement& placement) {
  channel(placement.node, placement.mesh, placement.transform);
}

void transfer(Channel& channel, ImportedMaterial& material) {
  channel(material.diffuse, material.texture_file, material.texture_bytes);
}

void transfer(Channel& channel, Imported& imported) {
  channel(imported.meshes, imported.placements, imported.materials, imported.error);
}

namespace {

struct AssimpApi {
  SharedLibrary library{RENDER_CUBE_ASSIMP};
  decltype(&aiImportFileEx) import_file = library.find<decltype(import_file)>("aiImportFileEx");
  decltype(&aiGetErrorString) error = library.find<decltype(error)>("aiGetErrorString");
  decltype(&aiGetMaterialColor) color = library.find<decltype(color)>("aiGetMaterialColor");
  decltype(&aiGetMaterialString) string = library.find<decltype(string)>("aiGetMaterialString");
};

struct MemoryFile : aiFile {
  std::string_view bytes;
  std::size_t position = 0;

  static MemoryFile& of(aiFile* file) { return *static_cast<MemoryFile*>(file); }

  explicit MemoryFile(std::string_view content) : aiFile{}, bytes(content) {
    ReadProc = [](aiFile* file, char* out, std::size_t size, std::size_t count) -> std::size_t {
      if (size == 0) return 0;
      const std::size_t copied = of(file).bytes.copy(out, size * count, of(file).position);
      of(file).position += copied;
      return copied / size;
    };
    TellProc = [](aiFile* file) { return of(file).position; };
    FileSizeProc = [](aiFile* file) { return of(file).bytes.size(); };
    SeekProc = [](aiFile* file, std::size_t offset, aiOrigin origin) {
      if (origin == aiOrigin_CUR) offset += of(file).position;
      if (origin == aiOrigin_END) offset += of(file).bytes.size();
      if (offset > of(file).bytes.size()) return aiReturn_FAILURE;
      of(file).position = offset;
      return aiReturn_SUCCESS;
    };
  }
};

struct MemoryFolder : aiFileIO {
  const std::map<std::string, std::string>& files;

  explicit MemoryFolder(const ModelSource& source) : aiFileIO{}, files(source.files) {
    OpenProc = [](aiFileIO* folder, const char* name, const char* /*mode*/) -> aiFile* {
      const auto& known = static_cast<MemoryFolder*>(folder)->files;
      const auto found = known.find(std::filesystem::path(name).filename());
      return found == known.end() ? nullptr : new MemoryFile(found->second);
    };
    CloseProc = [](aiFileIO* /*folder*/, aiFile* file) { delete &MemoryFile::of(file); };
  }
};

template <class Vector, class Source>
std::vector<Vector> copy_attribute(const Source* values, unsigned count) {
  std::vector<Vector> copy(values != nullptr ? count : 0);
  for (std::size_t i = 0; i < copy.size(); ++i) {
    for (int k = 0; k < Vector::length(); ++k) {
      copy[i][k] = reinterpret_cast<const float*>(values + i)[k];
    }
  }
  return copy;
}

ImportedMesh copy_mesh(const aiMesh& mesh) {
  MeshData data{copy_attribute<vec3>(mesh.mVertices, mesh.mNumVertices),
                copy_attribute<vec3>(mesh.mNormals, mesh.mNumVertices),
                copy_attribute<vec2>(mesh.mTextureCoords[0], mesh.mNumVertices),
                copy_attribute<vec4>(mesh.mColors[0], mesh.mNumVertices)};
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices == 3) {
      data.indices.insert(data.indices.end(), face.mIndices, face.mIndices + 3);
    }
  }
  return {std::move(data), mesh.mMaterialIndex};
}

ImportedMaterial copy_material(const AssimpApi& assimp, const aiScene& scene,
                               const aiMaterial& material) {
  aiColor4D color(1, 1, 1, 1);
  assimp.color(&material, AI_MATKEY_COLOR_DIFFUSE, &color);
  aiString name;
  assimp.string(&material, AI_MATKEY_TEXTURE_DIFFUSE(0), &name);
  ImportedMaterial copy{{color.r, color.g, color.b, color.a}, name.C_Str()};
  if (copy.texture_file.starts_with('*')) {
    const unsigned long index = std::stoul(copy.texture_file.substr(1));
    if (index < scene.mNumTextures) {
      const aiTexture& texture = *scene.mTextures[index];
      copy.texture_bytes.assign(reinterpret_cast<const char*>(texture.pcData), texture.mWidth);
    }
  }
  return copy;
}

void copy_placements(const aiNode& node, const dmat4& parent, Imported& imported) {
  dmat4 local;
  for (int i = 0; i < 16; ++i) local[i % 4][i / 4] = (&node.mTransformation.a1)[i];
  const dmat4 transform = parent * local;
  for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
    imported.placements.push_back({node.mName.C_Str(), mesh, transform});
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
    copy_placements(*child, transform, imported);
  }
}

// The scene is never released: the process ends with this call.
Imported run_assimp(const AssimpApi& assimp, const ModelSource& source) {
  MemoryFolder folder(source);
  const aiScene* scene =
      assimp.import_file(source.main_file.c_str(), aiProcess_Triangulate, &folder);
  if (scene == nullptr) return {.error = fmt::format("Assimp cannot read it: {}", assimp.error())};
  Imported imported;
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    imported.meshes.push_back(copy_mesh(*mesh));
  }
  for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials)) {
    imported.materials.push_back(copy_material(assimp, *scene, *material));
  }
  if (scene->mRootNode != nullptr) copy_placements(*scene->mRootNode, dmat4(1), imported);
  return imported;
}

// Far more than any sound file needs.
int cpu_seconds_for(const ModelSource& source) {
  std::size_t size = 0;
  for (const auto& [name, bytes] : source.files) size += bytes.size();
  return 20 + static_cast<int>(size >> 19);
}

}  // namespace

Imported import_model(const ModelSource& source) {
  const AssimpApi assimp;
  if (!assimp.library) {
    throw InputError(
        fmt::format("reading models needs Assimp ({}); install it (Debian: libassimp5)",
                    assimp.library.error()));
  }
  std::optional<std::string> received = run_isolated(
      [&] {
        Imported imported = run_assimp(assimp, source);
        Channel channel;
        channel(imported);
        return std::move(channel).take_bytes();
      },
      cpu_seconds_for(source));
  if (!received) {
    throw InputError(
        "Assimp failed on it: the file is damaged, or too large for the memory; export it again");
  }
  Imported imported;
  Channel channel(std::move(*received));
  channel(imported);
  if (!imported.error.empty()) throw InputError(imported.error);
  return imported;
}

}  // namespace rc::models
