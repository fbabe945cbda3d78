#include "cli/output/destinations.h"

#include <fmt/format.h>
#include <unistd.h>

#include "base/errors.h"
#include "base/files.h"
#include "cli/extensions.h"
#include "models/model.h"

namespace rc::cli {

bool promises_another_format(const std::filesystem::path& path) {
  return !has_extension(path, {"", ".png"}) && !is_stream(path);
}

void require_not_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  if (path == "-" || (path.has_filename() && !is_directory(path, ignored))) return;
  throw OutputError(fmt::format("{}: cannot write: it is a folder; name a file, such as {}",
                                path.string(), (path / "out.png").string()));
}

void require_not_terminal(std::string_view option, const std::filesystem::path& path) {
  if (path != "-" || isatty(STDOUT_FILENO) == 0) return;
  throw InputError(
      fmt::format("{} -: will not write a PNG to a terminal; redirect it, or name a file", option));
}

void require_png_destination(std::string_view option, const std::filesystem::path& path) {
  require_not_terminal(option, path);
  require_not_folder(path);
  if (!promises_another_format(path)) return;
  throw InputError(fmt::format("{} {}: this picture is written as PNG; end the name in .png",
                               option, path.string()));
}

void require_json_destination(std::string_view option, const std::filesystem::path& path) {
  if (!is_model_file(path) && !is_picture_file(path) && !is_video_file(path) &&
      !has_extension(path, {".npy"}))
    return;
  throw InputError(fmt::format("{} {}: this file is written as JSON; end the name in .json", option,
                               path.string()));
}

}  // namespace rc::cli
