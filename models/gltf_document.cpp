#include "models/gltf_document.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/limits.h"
#include "models/text.h"

namespace rc::models {
namespace {

struct ComponentType {
  int code;
  int size;
  double one;  // what a normalised 1 is stored as
  double (*read)(const char*);
};

const ComponentType& component_type_of(const GltfJson& source) {
  static constexpr std::array types{ComponentType{5120, 1, 127, &read_as_double<std::int8_t>},
                                    ComponentType{5121, 1, 255, &read_as_double<std::uint8_t>},
                                    ComponentType{5122, 2, 32767, &read_as_double<std::int16_t>},
                                    ComponentType{5123, 2, 65535, &read_as_double<std::uint16_t>},
                                    ComponentType{5125, 4, 1, &read_as_double<std::uint32_t>},
                                    ComponentType{gltf_float, 4, 1, &read_as_double<float>}};
  const auto* found =
      std::ranges::find(types, to_count(source.at("componentType")), &ComponentType::code);
  if (found == types.end()) throw InputError("has an unknown componentType");
  return *found;
}

int width_of(const GltfJson& accessor) {
  if (accessor.at("type") == "MAT4") return 16;
  constexpr std::array<std::string_view, 4> names{"SCALAR", "VEC2", "VEC3", "VEC4"};
  const auto* found = std::ranges::find(names, accessor.at("type").get<std::string>());
  if (found == names.end()) throw InputError("must be a scalar, a vector or a 4x4 matrix");
  return static_cast<int>(found - names.begin()) + 1;
}

std::int64_t count_or_zero(const GltfJson& object, const char* key) {
  return object.contains(key) ? to_count(object[key]) : 0;
}

std::string from_base64(std::string_view text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const char c : text.substr(0, text.find('='))) {
    const std::size_t digit = digits.find(c);
    if (digit == std::string_view::npos) throw InputError("its data URI is not base64");
    bits = bits << 6 | digit;
    bit_count += 6;
    if (bit_count >= 8) bytes += static_cast<char>(bits >> (bit_count -= 8));
  }
  return bytes;
}

// Returns the JSON chunk.
std::string split_glb(std::string bytes, std::optional<std::string>& binary_chunk) {
  const auto word_at = [&](std::size_t offset) {
    if (offset + 4 > bytes.size()) {
      throw InputError("the file holds less than its header claims; copy or export it again");
    }
    return static_cast<std::size_t>(read_as_double<std::uint32_t>(&bytes[offset]));
  };
  if (word_at(4) != 2) {
    throw InputError("Assimp cannot read binary glTF 1.0; convert it to glTF 2.0");
  }
  const std::size_t json_end = 20 + word_at(12);
  word_at(json_end - 4);
  std::string json = bytes.substr(20, json_end - 20);
  if (json_end < word_at(8)) {
    const std::size_t size = word_at(json_end);
    word_at(json_end + 4 + size);
    bytes.erase(0, json_end + 8).resize(size);
    binary_chunk = std::move(bytes);
  }
  return json;
}

// Copying and printing JSON recurse. Checked in the text, before a tree is built of it.
void check_depth(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > limits::json_depth) {
      throw InputError(fmt::format("nests deeper than the limit of {}", limits::json_depth));
    }
  }
}

}  // namespace

const GltfJson& member(const GltfJson& object, const char* key) {
  static const GltfJson null;
  return object.contains(key) ? object[key] : null;
}

std::int64_t to_count(const GltfJson& value) {
  const double number = value.is_number() ? value.get<double>() : -1;
  if (!(number >= 0 && number < 1e15 && number == std::floor(number))) {
    throw InputError(
        fmt::format("expected a count or an index, not {}", value.dump().substr(0, 40)));
  }
  return static_cast<std::int64_t>(number);
}

std::string file_name_of(std::string_view uri, const std::filesystem::path& named_by) {
  if (Assets::find(uri, named_by)) return std::string(uri);
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    std::uint8_t byte = 0;
    const bool escaped =
        uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
    name += escaped ? static_cast<char>(byte) : uri[i];
    if (escaped) i += 2;
  }
  return name;
}

GltfDocument::GltfDocument(std::string bytes, std::filesystem::path path, Assets& assets)
    : path_(std::move(path)), assets_(assets) {
  const std::string text = bytes.starts_with("glTF") ? split_glb(std::move(bytes), binary_chunk_)
                                                     : to_utf8(std::move(bytes));
  check_depth(text);
  json_ = at_place("its JSON", [&] { return GltfJson::parse(text); });
  if (!json_.contains("asset")) throw InputError("not glTF: it has no \"asset\"");
}

std::string GltfDocument::read_uri(std::string_view uri) {
  if (uri.starts_with("data:")) return from_base64(uri.substr(uri.find(',') + 1));
  return assets_.read(find_side_file("buffer", file_name_of(uri, path_), path_));
}

const std::string& GltfDocument::buffer(const GltfJson& index) {
  if (const auto known = buffers_.find(to_count(index)); known != buffers_.end()) {
    return known->second;
  }
  return buffers_[to_count(index)] = with("buffers", index, [&](const GltfJson& buffer) {
           if (index == 0 && binary_chunk_ && !buffer.contains("uri")) {
             return std::move(*binary_chunk_);
           }
           return read_uri(buffer.at("uri").get_ref<const std::string&>());
         });
}

std::string_view GltfDocument::buffer_view(const GltfJson& index) {
  return with("bufferViews", index, [&](const GltfJson& view) {
    const std::string_view bytes = buffer(view.at("buffer"));
    const std::int64_t offset = count_or_zero(view, "byteOffset");
    const std::int64_t size = to_count(view.at("byteLength"));
    if (offset + size > std::ssize(bytes)) {
      throw InputError(
          fmt::format("ends at byte {}, and its buffer has {}; copy or export it again",
                      offset + size, bytes.size()));
    }
    return bytes.substr(offset, size);
  });
}

GltfDocument::Elements GltfDocument::locate(const GltfJson& source, std::int64_t count,
                                            std::int64_t element_size) {
  const GltfJson& index = source.at("bufferView");
  const std::string_view bytes = buffer_view(index);
  const std::int64_t offset = count_or_zero(source, "byteOffset");
  std::int64_t stride = count_or_zero(json_["bufferViews"][to_count(index)], "byteStride");
  if (stride == 0) stride = element_size;
  const std::int64_t room = std::ssize(bytes) - offset - element_size;
  if (room < 0 || count > room / stride + 1) {
    throw InputError(fmt::format("claims {} elements, more than its buffer view holds", count));
  }
  return {bytes.substr(offset), stride};
}

void GltfDocument::check_accessor(const GltfJson& accessor) {
  const std::int64_t count = to_count(accessor.at("count"));
  const int element_size = component_type_of(accessor).size * width_of(accessor);
  if (accessor.contains("bufferView")) locate(accessor, count, element_size);
  if (!accessor.contains("sparse")) return;
  const GltfJson& sparse = accessor["sparse"];
  const std::int64_t changed = to_count(sparse.at("count"));
  locate(sparse.at("indices"), changed, component_type_of(sparse.at("indices")).size);
  locate(sparse.at("values"), changed, element_size);
}

std::vector<double> GltfDocument::read_accessor(const GltfJson& accessor) {
  const ComponentType& type = component_type_of(accessor);
  const std::int64_t count = to_count(accessor.at("count"));
  const int width = width_of(accessor);
  const double one = accessor.value("normalized", false) ? type.one : 1;
  const Elements elements = locate(accessor, count, type.size * width);
  std::vector<double> values(count * width);
  for (std::int64_t i = 0; i < count * width; ++i) {
    values[i] =
        type.read(&elements.bytes[i / width * elements.stride + i % width * type.size]) / one;
  }
  return values;
}

}  // namespace rc::models
