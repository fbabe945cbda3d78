#include "models/gltf/document.h"

#include <algorithm>
#include <array>

#include "models/formats/text.h"

namespace rc::models {
namespace {

std::string from_base64(std::string_view text) {
  static constexpr auto values = [] {
    const std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> table{};
    table.fill(64);
    for (std::size_t i = 0; i < digits.size(); ++i) table[digits[i]] = i;
    return table;
  }();
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const unsigned char c : text.substr(0, text.find('='))) {
    if (values[c] == 64) throw InputError("its data URI is not base64");
    bits = bits << 6 | values[c];
    bit_count += 6;
    if (bit_count >= 8) bytes += static_cast<char>(bits >> (bit_count -= 8));
  }
  return bytes;
}

// Returns the JSON chunk.
FileBytes split_glb(const FileBytes& file, std::optional<FileBytes>& binary_chunk) {
  const std::string_view bytes = file.view();
  const auto word_at = [&](std::size_t offset) -> std::size_t {
    if (offset + 4 > bytes.size()) refuse_short_file();
    return read_little_endian<std::uint32_t>(&bytes[offset]);
  };
  if (word_at(4) != 2) throw InputError("its version of glTF is unknown; export it as glTF 2.0");
  const std::size_t json_end = 20 + word_at(12);
  word_at(json_end - 4);
  if (json_end < word_at(8)) {
    const std::size_t size = word_at(json_end);
    word_at(json_end + 4 + size);
    binary_chunk = file.slice(bytes.substr(json_end + 8, size));
  }
  return file.slice(bytes.substr(20, json_end - 20));
}

template <class Value, class Make>
const Value& made_once(std::map<std::int64_t, Value>& known, std::int64_t index, Make make) {
  const auto found = known.find(index);
  return found != known.end() ? found->second : known.emplace(index, make()).first->second;
}

}  // namespace

GltfDocument::GltfDocument(const FileBytes& bytes, const Reading& reading) : reading_(reading) {
  const bool is_binary = bytes.view().starts_with("glTF");
  tree_ = GltfJson::parse((is_binary ? split_glb(bytes, binary_chunk_) : to_utf8(bytes)).view());
  if (!json().is_object() || !json()["asset"]) throw InputError("not glTF: it has no \"asset\"");
}

// Embedded images keep their buffers mapped.
GltfDocument::~GltfDocument() {
  for (const auto& [index, bytes] : buffers_) bytes.done_with(bytes.view());
}

std::string GltfDocument::file_name_of(std::string_view uri) const {
  return reading_.assets.locate(uri, reading_.path) ? std::string(uri)
                                                    : without_percent_escapes(uri);
}

FileBytes GltfDocument::read_uri(std::string_view uri) const {
  if (uri.starts_with("data:")) return FileBytes(from_base64(uri.substr(uri.find(',') + 1)));
  try {
    const std::string name = file_name_of(uri);
    const auto file = find_side_file(reading_.assets, name, reading_.path);
    if (file) return reading_.assets.open(*file);
    throw InputError(missing_file_text("buffer", name, reading_.path, reading_) +
                     "; put it there or correct the name");
  } catch (const InputError& error) {
    throw UnreadableFile(error.what());
  }
}

const FileBytes& GltfDocument::buffer(std::int64_t index) {
  return made_once(buffers_, index, [&] {
    return with("buffers", index, [&](const GltfJson& buffer) {
      const bool is_chunk = index == 0 && binary_chunk_ && !buffer["uri"];
      return is_chunk ? *binary_chunk_ : read_uri(buffer["uri"].string());
    });
  });
}

const FileBytes& GltfDocument::buffer_view(std::int64_t index) {
  const auto read = [&](const GltfJson& view) {
    const GltfJson packed = view["extensions"]["EXT_meshopt_compression"];
    const GltfJson place = packed ? packed : view;
    const FileBytes& bytes = buffer(place["buffer"].count());
    const std::int64_t offset = place["byteOffset"].count_or(0);
    const std::int64_t size = place["byteLength"].count();
    if (offset + size > std::ssize(bytes.view())) {
      throw UnreadableFile(fmt::format(
          "bufferViews[{}]: ends at byte {}, and its buffer has {}; copy or export it again", index,
          offset + size, bytes.view().size()));
    }
    const std::string_view part = bytes.view().substr(offset, size);
    return packed ? decode_meshopt(packed, part) : bytes.slice(part);
  };
  return made_once(views_, index, [&] { return with("bufferViews", index, read); });
}

void GltfDocument::locate(const GltfJson& source, Accessor& accessor) {
  const std::int64_t index = source["bufferView"].count();
  const FileBytes& bytes = buffer_view(index);
  const std::int64_t offset = source["byteOffset"].count_or(0);
  const std::int64_t stride = json()["bufferViews"].at(index)["byteStride"].count_or(0);
  accessor.stride = stride != 0 ? stride : accessor.element_size();
  const std::int64_t room =
      std::ssize(bytes.view()) - offset - static_cast<std::int64_t>(accessor.element_size());
  if (room < 0 || accessor.count > room / accessor.stride + 1) {
    throw InputError(
        fmt::format("claims {} elements, more than its buffer view holds", accessor.count));
  }
  accessor.bytes = bytes.slice(bytes.view().substr(offset));
}

void GltfDocument::apply_sparse(const GltfJson& sparse, Accessor& accessor) {
  Accessor values = accessor;
  values.count = sparse["count"].count();
  locate(sparse["values"], values);
  Accessor places{.count = values.count, .component = Accessor::component_of(sparse["indices"])};
  locate(sparse["indices"], places);
  const std::size_t size = accessor.element_size();
  std::string dense(accessor.count * size, '\0');
  for (std::size_t i = 0; i < accessor.count; ++i) {
    accessor.bytes.view().copy(&dense[i * size], size, i * accessor.stride);
  }
  std::size_t next = 0;
  for (const std::uint32_t place : places.read_indices()) {
    if (place >= accessor.count)
      throw InputError(fmt::format("sparse index {} is out of range", place));
    values.bytes.view().copy(&dense[place * size], size, next++ * values.stride);
  }
  accessor.bytes = FileBytes(std::move(dense));
  accessor.stride = size;
}

const Accessor& GltfDocument::accessor(std::int64_t index) {
  const auto read = [&](const GltfJson& json) {
    Accessor accessor = Accessor::described_by(json);
    if (json["bufferView"]) {
      locate(json, accessor);
    } else {  // zeros
      check_element_count(static_cast<std::int64_t>(accessor.count * accessor.width / 3));
      accessor.bytes = FileBytes(std::string(accessor.element_size(), '\0'));
      accessor.stride = 0;
    }
    if (json["sparse"]) apply_sparse(json["sparse"], accessor);
    return accessor;
  };
  return made_once(accessors_, index, [&] { return with("accessors", index, read); });
}

}  // namespace rc::models
