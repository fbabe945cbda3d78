#include "models/assimp/fbx_records.h"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <memory>
#include <utility>

#include "models/formats/text.h"
#include "models/source.h"

namespace rc::models {
namespace {

bool is_binary_fbx(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }

constexpr std::size_t fbx_version_place = 23;

// A binary record starts with three numbers of this many bytes: where it ends, the count of its
// values, and their size. Then come a byte for the size of its name, and the name.
std::size_t fbx_number_size(std::string_view bytes) {
  if (bytes.size() < fbx_version_place + 4) refuse_short_file();
  return read_little_endian<int>(&bytes[fbx_version_place]) >= 7500 ? 8 : 4;
}

// Name: value, "value" { children }. An array is *COUNT { a: values }.
void read_fbx_text(std::string_view& text, FbxRecord& parent) {
  const auto take_through = [&](char end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
  };
  FbxRecord nameless;
  FbxRecord* last = &nameless;
  for (skip_spaces(text); !text.empty(); skip_spaces(text)) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n,:;{}\""));
    const char mark = text[0];
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    if (mark == '}') return;
    if (mark == ';') take_line(text);
    if (mark == '"') last->values.push_back({take_through('"')});
    if (mark == '{') read_fbx_text(text, *last);
    if (word.empty()) continue;
    skip_spaces(text);
    if (text.starts_with(':')) {
      last = &parent.children.emplace_back(FbxRecord{word});
    } else if (mark == '*') {
      FbxRecord array;
      take_through('{');
      std::string_view body = take_through('}');
      if (last->name == "Transform") read_fbx_text(body, array);
      last->values = array["a"].values;
    } else {
      FbxValue& value = last->values.emplace_back(FbxValue{word, as_number(word).value_or(0)});
      std::from_chars(word.begin(), word.end(), value.id);
    }
  }
}

class BinaryFbx {
 public:
  explicit BinaryFbx(std::string_view bytes)
      : bytes_(bytes), is_wide_(fbx_number_size(bytes) == 8) {}

  // A list of records ends with one that is all zeros.
  void read_children(FbxRecord& parent, std::size_t list_end) {
    const auto take_size = [&] { return is_wide_ ? take<std::uint64_t>() : take<std::uint32_t>(); };
    while (position_ < list_end) {
      const std::size_t end = take_size();
      if (end == 0) return;
      const std::size_t count = take_size();
      take_size();
      FbxRecord& record = parent.children.emplace_back(FbxRecord{take_bytes(take<std::uint8_t>())});
      for (std::size_t i = 0; i < count; ++i) read_value(record);
      read_children(record, end);
      if (end < position_ || end > bytes_.size()) refuse_short_file();
      position_ = end;
    }
  }

 private:
  std::string_view take_bytes(std::size_t size) {
    if (position_ + size > bytes_.size()) refuse_short_file();
    return bytes_.substr(std::exchange(position_, position_ + size), size);
  }

  template <class T>
  T take() {
    return read_little_endian<T>(take_bytes(sizeof(T)).data());
  }

  void read_value(FbxRecord& record) {
    const auto whole = [&](std::int64_t n) {
      record.values.push_back({.number = static_cast<double>(n), .id = n});
    };
    switch (const char type = take<char>()) {
      case 'C': return whole(take<std::int8_t>());
      case 'Y': return whole(take<std::int16_t>());
      case 'I': return whole(take<std::int32_t>());
      case 'L': return whole(take<std::int64_t>());
      case 'F': return record.values.push_back({.number = take<float>()});
      case 'D': return record.values.push_back({.number = take<double>()});
      case 'R':
      case 'S': return record.values.push_back({take_bytes(take<std::uint32_t>())});
      default:
        const auto [count, is_deflated, size] = take<std::array<std::uint32_t, 3>>();
        const std::string_view array = take_bytes(size);
        if (record.name != "Transform" || type != 'd' || count != 16) return;
        for (const double n : unpacked(array, is_deflated != 0))
          record.values.push_back({.number = n});
    }
  }

  static std::array<double, 16> unpacked(std::string_view array, bool is_deflated) {
    std::array<double, 16> matrix{};
    std::string bytes(array);
    if (!is_deflated) {
      std::memcpy(matrix.data(), bytes.data(), std::min(bytes.size(), sizeof matrix));
      return matrix;
    }
    const auto state = std::make_unique<inflate_state>();
    isal_inflate_init(state.get());
    state->crc_flag = ISAL_ZLIB;
    state->next_in = reinterpret_cast<std::uint8_t*>(bytes.data());
    state->avail_in = bytes.size();
    state->next_out = reinterpret_cast<std::uint8_t*>(matrix.data());
    state->avail_out = sizeof matrix;
    if (isal_inflate_stateless(state.get()) != ISAL_DECOMP_OK) refuse_short_file();
    return matrix;
  }

  std::string_view bytes_;
  std::size_t position_ = fbx_version_place + 4;
  bool is_wide_;
};

}  // namespace

const FbxRecord& FbxRecord::operator[](std::string_view child) const {
  static const FbxRecord none;
  const auto found = std::ranges::find(children, child, &FbxRecord::name);
  return found == children.end() ? none : *found;
}

FbxRecord read_fbx_records(std::string_view bytes) {
  FbxRecord root;
  if (is_binary_fbx(bytes)) {
    BinaryFbx(bytes).read_children(root, bytes.size());
  } else {
    read_fbx_text(bytes, root);
  }
  return root;
}

void insert_blank_values(const FbxRecord& record, const FbxRecord& root, std::string& bytes) {
  const std::size_t place = record.name.end() - bytes.data();
  if (!is_binary_fbx(bytes)) {
    bytes.insert(bytes.find(':', place) + 1, R"( 0, "", "")");
    return;
  }
  const std::string values("L\0\0\0\0\0\0\0\0S\0\0\0\0S\0\0\0\0", 19);
  const std::size_t size = fbx_number_size(bytes);
  // Adds to one of a record's three numbers, if that is at least `least`.
  const auto add = [&](const FbxRecord& to, int which, std::uint64_t least, std::uint64_t amount) {
    char* field = &bytes[to.name.data() - bytes.data() - 1 - (3 - which) * size];
    std::uint64_t number = 0;
    std::memcpy(&number, field, size);
    if (number >= least) number += amount;
    std::memcpy(field, &number, size);
  };
  const auto move_ends = [&](auto& self, const FbxRecord& parent) -> void {
    for (const FbxRecord& child : parent.children) {
      add(child, 0, place, values.size());
      self(self, child);
    }
  };
  move_ends(move_ends, root);
  add(record, 1, 0, 3);
  add(record, 2, 0, values.size());
  bytes.insert(place, values);
}

}  // namespace rc::models
