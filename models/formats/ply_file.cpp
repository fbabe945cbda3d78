#include "models/formats/ply_file.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/text.h"
#include "models/formats/text.h"
#include "models/source.h"

namespace rc::models {
namespace {

template <class T>
constexpr PlyType ply_type(std::string_view name, std::string_view sized_name) {
  return {name,
          sized_name,
          sizeof(T),
          std::is_integral_v<T>,
          static_cast<double>(std::numeric_limits<T>::max()),
          [](const char* bytes) -> double { return read_little_endian<T>(bytes); }};
}

constexpr std::array ply_types{
    ply_type<std::int8_t>("char", "int8"),    ply_type<std::uint8_t>("uchar", "uint8"),
    ply_type<std::int16_t>("short", "int16"), ply_type<std::uint16_t>("ushort", "uint16"),
    ply_type<std::int32_t>("int", "int32"),   ply_type<std::uint32_t>("uint", "uint32"),
    ply_type<std::int64_t>("int64", "int64"), ply_type<std::uint64_t>("uint64", "uint64"),
    ply_type<float>("float", "float32"),      ply_type<double>("double", "float64")};

const PlyType* find_ply_type(std::string_view name) {
  for (const PlyType& type : ply_types) {
    if (name == type.name || name == type.sized_name) return &type;
  }
  throw InputError(fmt::format("the header has the unknown type \"{}\"", name));
}

PlyProperty to_property(std::string_view line) {
  PlyProperty property;
  std::string_view type = take_word(line);
  if (type == "list") {
    property.count_type = find_ply_type(take_word(line));
    type = take_word(line);
  }
  property.type = find_ply_type(type);
  property.name = lower_case(take_word(line));
  return property;
}

[[noreturn]] void refuse_rows(std::string_view evidence) {
  throw InputError(fmt::format(
      "{} than the header declares; correct its properties, or export the file again", evidence));
}

}  // namespace

PlyFile::PlyFile(const FileBytes& bytes)
    : bytes_(bytes), body_(bytes.view()), released_to_(body_.data()) {
  if (lower_case(trimmed(take_line(body_))) != "ply") {
    throw InputError("is not a PLY file: its first line must be \"ply\"");
  }
  for (std::string_view line; (line = trimmed(take_line(body_))) != "end_header";) {
    if (body_.empty()) throw InputError("the header has no end_header; copy or export it again");
    read_header_line(line);
  }
  ascii_ = encoding_ == "ascii";
  big_endian_ = encoding_ == "binary_big_endian";
  if (!ascii_ && !big_endian_ && encoding_ != "binary_little_endian") {
    throw InputError(fmt::format("the header has the unknown format \"{}\"", encoding_));
  }
  for (const PlyElement& element : elements_) {
    const std::int64_t least_size = std::max<std::int64_t>(1, std::ssize(element.properties));
    if (element.count < 0 || element.count > std::ssize(body_) / least_size) {
      throw InputError(fmt::format(
          "the header claims {} of \"{}\", more than {} bytes can hold; copy or export it again",
          element.count, element.name, body_.size()));
    }
  }
}

void PlyFile::read_header_line(std::string_view line) {
  if (!line.starts_with("comment") && !line.starts_with("obj_info")) refuse_no_break_spaces(line);
  const std::string_view keyword = take_word(line);
  if (keyword == "format") {
    encoding_ = take_word(line);
  } else if (keyword == "element") {
    elements_.push_back({std::string(take_word(line)), to_integer(take_word(line))});
  } else if (keyword == "property" && !elements_.empty()) {
    elements_.back().properties.push_back(to_property(line));
  } else if (keyword == "comment" && lower_case(take_word(line)) == "texturefile") {
    texture_files_.emplace_back(unquoted(trimmed(line)));
  }
}

inline double PlyFile::read_number(const PlyType& type) {
  if (ascii_) {
    skip_spaces(body_);
    if (body_.empty()) refuse_short_file();
    return take_number_or_nan(body_);
  }
  if (body_.size() < type.size) refuse_short_file();
  const char* bytes = body_.data();
  body_.remove_prefix(type.size);
  if (!big_endian_) return type.read(bytes);
  std::array<char, 8> reversed{};
  for (std::size_t i = 0; i < std::min(type.size, reversed.size()); ++i) {
    reversed[i] = bytes[type.size - 1 - i];
  }
  return type.read(reversed.data());
}

void PlyFile::read(const PlyElement& element, PlyRow& row) {
  const char* start = body_.data();
  row.numbers.resize(element.properties.size());
  row.lists.resize(element.properties.size());
  for (std::size_t i = 0; const PlyProperty& property : element.properties) {
    if (property.count_type == nullptr) {
      row.numbers[i++] = read_number(*property.type);
      continue;
    }
    const double count = read_number(*property.count_type);
    if (!(count >= 0 && count <= static_cast<double>(body_.size()))) refuse_short_file();
    row.lists[i].resize(static_cast<std::size_t>(count));
    for (double& value : row.lists[i++]) value = read_number(*property.type);
  }
  if (ascii_ && !element.properties.empty()) {
    row.text = {start, body_.data()};
    const std::string_view rest = trimmed(take_line(body_));
    if (!rest.empty() && !rest.starts_with('#')) {
      const bool ran_on = trimmed(row.text).find_first_of("\r\n") != std::string_view::npos;
      refuse_rows(ran_on ? "its row has fewer values" : "its row has more values");
    }
  }
  if (body_.data() - released_to_ > 1 << 22) {
    bytes_.done_with({std::exchange(released_to_, body_.data()), body_.data()});
  }
}

void PlyFile::check_end() const {
  if (ascii_) return;
  const std::string_view padding("\0\r\n \x1A", 5);
  if (body_.find_first_not_of(padding) == std::string_view::npos) return;
  for (const PlyElement& element : elements_) {
    if (element.count > 0 && std::ssize(body_) >= element.count) {
      refuse_rows(fmt::format("the file holds {} bytes more", body_.size()));
    }
  }
}

}  // namespace rc::models
