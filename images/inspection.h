// stb_image fills in what a truncated file lacks, checks no checksum and trusts some counts. So a
// file is inspected before it is decoded. All of these throw InputError.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rc {

struct InspectedImage {
  std::string_view format;           // its name
  std::optional<std::string> plain;  // the file in a form that stb_image reads, if it needs one
  bool declares_no_alpha = false;    // whatever its pixels hold
};

// Of a PNG, JPEG, BMP or TGA file.
InspectedImage inspect_image(std::string_view bytes);

void check_image_size(std::int64_t width, std::int64_t height);
[[noreturn]] void refuse_damaged(std::string_view format);
[[noreturn]] void refuse_kind(std::string_view reason);

}  // namespace rc
