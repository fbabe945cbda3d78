// A glTF file's JSON and the bytes that it refers to.
#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "models/source.h"

namespace rc::models {

using GltfJson = nlohmann::json;

inline constexpr int gltf_float = 5126;

// Runs `read`, and puts `place` before whatever it finds wrong.
template <class Read>
auto at_place(std::string_view place, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", place, error.what()));
  } catch (const GltfJson::exception& error) {
    const std::string_view what = error.what();  // starts with the library's code, in brackets
    throw InputError(fmt::format("{}: not valid glTF ({}); export it again", place,
                                 what.substr(what.find("] ") + 2)));
  }
}

// The member, or null, which has no members or elements.
const GltfJson& member(const GltfJson& object, const char* key);

// A whole number that isn't negative.
std::int64_t to_count(const GltfJson& value);

// An array of as many numbers as `values` has. Without the key, they stay.
template <class Vector>
Vector vector_or(const GltfJson& object, const char* key, Vector values) {
  if (!object.contains(key)) return values;
  for (int i = 0; i < Vector::length(); ++i) object[key].at(i).get_to(values[i]);
  return values;
}

class GltfDocument {
 public:
  // A .gltf or a .glb.
  GltfDocument(std::string bytes, std::filesystem::path path, Assets& assets);

  const GltfJson& json() const { return json_; }
  const std::filesystem::path& path() const { return path_; }

  // Calls read(json[array][index]), with that as the place of any error.
  template <class Read>
  auto with(const char* array, const GltfJson& index, Read read) const {
    const std::int64_t i = to_count(index);
    const GltfJson& items = member(json_, array);
    if (i >= static_cast<std::int64_t>(items.size())) {
      throw InputError(fmt::format("there is no {}[{}]", array, i));
    }
    return at_place(fmt::format("{}[{}]", array, i), [&] { return read(items.at(i)); });
  }

  // The content of a data URI, or of the file that another URI names.
  std::string read_uri(std::string_view uri);

  std::string_view buffer_view(const GltfJson& index);

  // Throws unless the accessor's elements, and any sparse ones, lie within their buffers.
  void check_accessor(const GltfJson& accessor);

  // The components of an accessor that has a buffer view and has passed the check.
  std::vector<double> read_accessor(const GltfJson& accessor);

  // Those that have been needed, by index.
  std::map<std::int64_t, std::string> take_buffers() { return std::move(buffers_); }

 private:
  const std::string& buffer(const GltfJson& index);

  struct Elements {
    std::string_view bytes;
    std::int64_t stride = 0;
  };
  Elements locate(const GltfJson& source, std::int64_t count, std::int64_t element_size);

  std::filesystem::path path_;
  Assets& assets_;
  GltfJson json_;
  std::optional<std::string> binary_chunk_;
  std::map<std::int64_t, std::string> buffers_;
};

// A URI's percent escapes undone, unless the file really has that name.
std::string file_name_of(std::string_view uri, const std::filesystem::path& named_by);

struct PlacedNode {
  std::int64_t index = 0;
  dmat4 transform{1};  // from its mesh to the world
};

// Those of the default scene, depth first.
std::vector<PlacedNode> nodes_with_meshes(GltfDocument& document);

// Reads each material once, and shares embedded images between them.
class GltfMaterials {
 public:
  explicit GltfMaterials(GltfDocument& document) : document_(document) {}

  MaterialSource read(const GltfJson& material);

 private:
  std::optional<MapSource> read_map(const GltfJson& info);
  MapSource read_image(const GltfJson& index);

  GltfDocument& document_;
  std::map<std::int64_t, MapSource> images_;
};

}  // namespace rc::models
