// Assimp through its C interface, with files that are all in memory.
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/errors.h"
#include "base/shared_library.h"
#include "models/assimp/imported.h"

namespace rc::models {
namespace {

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
  const AssimpFiles& files;

  explicit MemoryFolder(const AssimpFiles& content) : aiFileIO{}, files(content) {
    OpenProc = [](aiFileIO* folder, const char* name, const char* /*mode*/) -> aiFile* {
      const std::filesystem::path wanted = std::filesystem::path(name).filename();
      for (const AssimpFile& file : static_cast<MemoryFolder*>(folder)->files) {
        if (std::filesystem::path(file.name).filename() == wanted)
          return new MemoryFile(file.bytes);
      }
      return nullptr;
    };
    CloseProc = [](aiFileIO* /*folder*/, aiFile* file) { delete &MemoryFile::of(file); };
  }
};

// Assimp turns Collada and 3DS so that y is up. FBX names its axes.
dmat4 upright(const aiScene& scene) {
  const auto setting = [&](const std::string& key) {
    std::int32_t value = -1;
    if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, value);
    return value;
  };
  const int up = setting("UpAxis");
  const double sign = setting("UpAxisSign") < 0 ? -1 : 1;
  if (up == 0) return rotation(90 * sign, {0, 0, 1});
  if (up == 2) return rotation(-90 * sign, {1, 0, 0});
  return up == 1 && sign < 0 ? rotation(180, {1, 0, 0}) : dmat4(1);
}

}  // namespace

// The scene is never released: the process ends with this call.
Imported run_assimp(const AssimpFiles& files) {
  const SharedLibrary library(RENDER_CUBE_ASSIMP);
  const auto import_file =
      library ? library.find<decltype(&aiImportFileEx)>("aiImportFileEx") : nullptr;
  if (import_file == nullptr) {
    throw InputError(fmt::format("this format needs Assimp ({}); install it (Debian: libassimp5)",
                                 library.error()));
  }
  MemoryFolder folder(files);
  const aiScene* scene = import_file(files[0].name.c_str(), 0, &folder);
  if (scene == nullptr) {
    const char* reason = library.find<decltype(&aiGetErrorString)>("aiGetErrorString")();
    throw InputError(fmt::format("Assimp cannot read it: {:.300}", reason));
  }
  // Of a file with only bones, Assimp makes a mesh that shows them.
  if (scene->mRootNode == nullptr || (scene->mFlags & AI_SCENE_FLAGS_INCOMPLETE) != 0) {
    refuse_empty_model();
  }
  Imported imported;
  for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials)) {
    imported.materials.push_back(copy_material(*material, *scene));
  }
  for (const aiTexture* texture : std::span(scene->mTextures, scene->mNumTextures)) {
    imported.images.emplace_back(reinterpret_cast<const char*>(texture->pcData), texture->mWidth);
  }
  imported.source.rig.nodes.push_back({.matrix = upright(*scene)});
  copy_scene(*scene, imported);
  if (files[0].name.ends_with(".3ds"))
    imported.source.rig.cameras.clear();  // Assimp loses their aim
  return imported;
}

}  // namespace rc::models
