// Assimp through its C interface, with files that are all in memory.
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <assimp/version.h>
#include <fmt/format.h>

#include <span>

#include "base/errors.h"
#include "base/needed_library.h"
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

struct AssimpLibrary : NeededLibrary {
  RC_FUNCTION(aiGetVersionMajor);
  RC_FUNCTION(aiGetVersionMinor);
  RC_FUNCTION(aiGetVersionPatch);
  RC_FUNCTION(aiCreatePropertyStore);
  RC_FUNCTION(aiSetImportPropertyInteger);
  RC_FUNCTION(aiImportFileExWithProperties);
  RC_FUNCTION(aiGetErrorString);
};

FileFacts prepare_files(AssimpFiles& files) {
  auto& [name, bytes] = files[0];
  if (name.ends_with(".fbx")) return prepare_fbx(bytes);
  if (name.ends_with(".3ds")) return facts_of_3ds(bytes);
  return name.ends_with(".dae") ? prepare_collada(bytes) : prepare_gltf(files);
}

}  // namespace

// Nothing is released: the process ends with this call.
Imported run_assimp(AssimpFiles files) {
  const AssimpLibrary assimp{NeededLibrary(RENDER_CUBE_ASSIMP)};
  const AssimpVersion version{assimp.aiGetVersionMajor(), assimp.aiGetVersionMinor(),
                              assimp.aiGetVersionPatch()};
  const FileFacts facts = prepare_files(files);
  aiPropertyStore* settings = assimp.aiCreatePropertyStore();
  assimp.aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ALL_MATERIALS,
                                    facts.needs_all_materials);
  MemoryFolder folder(files);
  const aiScene* scene =
      assimp.aiImportFileExWithProperties(files[0].name.c_str(), 0, &folder, settings);
  if (scene == nullptr) {
    throw InputError(fmt::format("Assimp cannot read it: {:.300}", assimp.aiGetErrorString()));
  }
  // Of a file with only bones, Assimp makes a mesh that shows them.
  if (scene->mRootNode == nullptr || (scene->mFlags & AI_SCENE_FLAGS_INCOMPLETE) != 0) {
    refuse_empty_model();
  }
  Imported imported{.warning = facts.warning};
  std::vector<std::string> image_names;
  for (const aiTexture* texture : std::span(scene->mTextures, scene->mNumTextures)) {
    image_names.emplace_back(texture->mFilename.C_Str());
    imported.images.emplace_back(reinterpret_cast<const char*>(texture->pcData), texture->mWidth);
  }
  for (const auto& [name, image] : facts.images) {
    image_names.push_back(name);
    imported.images.push_back(image);
  }
  for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials)) {
    imported.materials.push_back(copy_material(*material, facts, image_names));
  }
  copy_scene(*scene, facts, version, imported);
  return imported;
}

}  // namespace rc::models
