#include "cli/output/destinations.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/spelling.h"

namespace rc::cli {
namespace {

constexpr auto other_formats = std::to_array<std::string_view>(
    {".avi", ".avif", ".bmp", ".exr", ".gif",  ".glb",  ".gltf", ".hdr", ".jpeg",
     ".jpg", ".json", ".mkv", ".mov", ".mp4",  ".obj",  ".pdf",  ".ply", ".ppm",
     ".stl", ".svg",  ".tga", ".tif", ".tiff", ".webm", ".webp"});

}  // namespace

bool has_frame_number(const std::filesystem::path& pattern) {
  return pattern.filename().native().find('#') != std::string::npos;
}

std::filesystem::path frame_path(const std::filesystem::path& pattern, int frame) {
  if (!has_frame_number(pattern)) return pattern;
  std::string name = pattern.filename();
  const std::size_t last = name.rfind('#');
  const std::size_t first = name.find_last_not_of('#', last) + 1;  // npos wraps to 0
  const std::size_t width = last + 1 - first;
  return pattern.parent_path() / name.replace(first, width, fmt::format("{:0{}}", frame, width));
}

void require_png_destination(std::string_view option, const std::filesystem::path& path) {
  if (path == "-") {
    if (isatty(STDOUT_FILENO) == 0) return;
    throw InputError(fmt::format(
        "{} -: will not write a PNG to a terminal; redirect it, or name a file", option));
  }
  if (std::error_code ignored; !path.has_filename() || is_directory(path, ignored)) {
    throw OutputError(fmt::format("{}: cannot write: it is a folder; name a file, such as {}",
                                  path.string(), (path / "out.png").string()));
  }
  if (std::ranges::count(other_formats, lower_case(path.extension().native())) > 0) {
    throw InputError(fmt::format("{} {}: pictures are written as PNG; end the name in .png", option,
                                 path.string()));
  }
}

}  // namespace rc::cli
