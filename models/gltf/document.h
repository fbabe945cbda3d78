// A glTF file's JSON and the bytes that it refers to.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "models/gltf/accessor.h"
#include "models/gltf/json.h"
#include "models/source.h"

namespace rc::models {

class GltfDocument {
 public:
  // A .gltf or a .glb.
  GltfDocument(const FileBytes& bytes, const Reading& reading);
  GltfDocument(const GltfDocument&) = delete;
  GltfDocument& operator=(const GltfDocument&) = delete;
  ~GltfDocument();

  GltfJson json() const { return GltfJson(tree_); }
  const Reading& reading() const { return reading_; }

  // Calls read(json[array][index]), with that as the place of any error.
  template <class Read>
  auto with(std::string_view array, std::int64_t index, Read read) const {
    const GltfJson item = json()[array].at(index);
    if (!item) throw InputError(fmt::format("there is no {}[{}]", array, index));
    return at_place(fmt::format("{}[{}]", array, index), [&] { return read(item); });
  }

  // If `read` finds a fault, `what` is left out with a warning.
  template <class Read>
  void optionally(std::string_view what, Read read) const {
    try {
      read();
    } catch (const UnreadableFile&) {
      throw;
    } catch (const InputError& error) {
      reading_.warnings.insert(fmt::format("{} is left out: {}", what, error.what()));
    }
  }

  // A URI's percent escapes undone, unless the file really has that name.
  std::string file_name_of(std::string_view uri) const;

  // The content of a data URI, or of the file that another URI names.
  FileBytes read_uri(std::string_view uri) const;

  const FileBytes& buffer_view(std::int64_t index);
  const Accessor& accessor(std::int64_t index);

 private:
  const FileBytes& buffer(std::int64_t index);
  void locate(const GltfJson& source, Accessor& accessor);
  void apply_sparse(const GltfJson& sparse, Accessor& accessor);

  const Reading& reading_;
  GltfJson::Tree tree_;
  std::optional<FileBytes> binary_chunk_;
  std::map<std::int64_t, FileBytes> buffers_;
  std::map<std::int64_t, FileBytes> views_;
  std::map<std::int64_t, Accessor> accessors_;
};

// The buffer view that EXT_meshopt_compression describes, from its compressed bytes.
FileBytes decode_meshopt(const GltfJson& extension, std::string_view bytes);

// What KHR_draco_mesh_compression holds: the attributes by their ids, and the triangles.
struct DracoMesh {
  std::map<std::int64_t, Accessor> attributes;
  Indices indices;
};
DracoMesh decode_draco(std::string_view bytes);

}  // namespace rc::models
