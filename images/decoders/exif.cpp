#include "images/decoders/exif.h"

#include <algorithm>

#include "images/decoders/header_fields.h"

namespace rc {
namespace {

constexpr std::string_view exif_signature{"Exif\0\0", 6};

// As much of it as there is.
std::string_view field_at(std::string_view bytes, std::size_t offset, std::size_t size) {
  return bytes.substr(std::min(offset, bytes.size()), size);
}

// A segment is FF, a marker, a length that counts itself, and data. More FFs may pad it.
std::string_view jpeg_exif(std::string_view file) {
  constexpr std::size_t app1 = 0xE1;
  constexpr std::size_t start_of_scan = 0xDA;
  for (std::size_t at = 2; (at = file.find('\xFF', at)) != std::string_view::npos;) {
    const std::size_t marker = big_endian_at(file, ++at, 1);
    if (marker == 0xFF) continue;
    const std::size_t length = big_endian_at(file, ++at, 2);
    if (marker == start_of_scan || length < 2) break;
    const std::string_view data = field_at(file, at + 2, length - 2);
    if (marker == app1 && data.starts_with(exif_signature)) return data;
    at += length;
  }
  return {};
}

// A chunk is a length, a type, data and a checksum.
std::string_view png_exif(std::string_view file) {
  for (std::size_t at = 8; at < file.size();) {
    const std::size_t length = big_endian_at(file, at, 4);
    if (field_at(file, at + 4, 4) == "eXIf") return field_at(file, at + 8, length);
    at += 12 + length;
  }
  return {};
}

// A chunk is a type, a length, and data that is padded to an even size.
std::string_view webp_exif(std::string_view file) {
  for (std::size_t at = 12; at < file.size();) {
    const std::size_t length = little_endian_at(file, at + 4, 4);
    if (field_at(file, at, 4) == "EXIF") return field_at(file, at + 8, length);
    at += 8 + length + length % 2;
  }
  return {};
}

std::string_view exif_of(std::string_view file) {
  if (file.starts_with("\xFF\xD8")) return jpeg_exif(file);
  if (file.starts_with("\x89PNG")) return png_exif(file);
  return file.starts_with("RIFF") ? webp_exif(file) : "";
}

}  // namespace

// EXIF is laid out as a TIFF file. An entry of its first directory has a tag, a type, a count and a
// value. The next directory is the thumbnail's.
int exif_orientation(std::string_view file) {
  constexpr std::size_t orientation_tag = 0x0112;
  constexpr std::size_t long_type = 4;
  std::string_view tiff = exif_of(file);
  if (tiff.starts_with(exif_signature)) tiff.remove_prefix(exif_signature.size());
  const auto number = [&](std::size_t offset, std::size_t size) -> std::size_t {
    return (tiff.starts_with("MM") ? big_endian_at : little_endian_at)(tiff, offset, size);
  };
  if (number(2, 2) != 42) return 1;
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + 12 * i;
    if (number(entry, 2) != orientation_tag) continue;
    const std::size_t value = number(entry + 8, number(entry + 2, 2) == long_type ? 4 : 2);
    if (value >= 1 && value <= 8) return static_cast<int>(value);
  }
  return 1;
}

}  // namespace rc
