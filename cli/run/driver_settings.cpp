#include "cli/run/driver_settings.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/errors.h"

namespace rc::cli {
namespace {

std::string library_path_with(const std::string& folder) {
  if (folder.find_first_of(":;") != std::string::npos) {
    throw BackendError(fmt::format(
        "{}: LD_LIBRARY_PATH cannot hold a folder with : or ; in its name; move the driver",
        folder));
  }
  const char* inherited = std::getenv("LD_LIBRARY_PATH");
  std::string rest = inherited != nullptr ? inherited : "";
  if ((rest + ":").starts_with(folder + ":")) return rest;
  return rest.empty() ? folder : folder + ":" + rest;  // an empty entry means the current folder
}

}  // namespace

// As in a build folder, or under the prefix of an installation.
std::filesystem::path driver_library() {
  const auto here = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const std::filesystem::path& prefix : {here, here.parent_path()}) {
    std::filesystem::path library = prefix / "lib/render-cube/libOSMesa.so.8";
    if (std::error_code ignored; exists(library, ignored)) return library;
  }
  throw BackendError(fmt::format(
      "the OpenGL driver is in neither {} nor {}; build the target rc_gl_driver, or reinstall",
      (here / "lib/render-cube").string(), (here.parent_path() / "lib/render-cube").string()));
}

// Nothing is preloaded, so a process that uses no OpenGL is left as it is.
std::vector<Variable> driver_settings(const RunOptions& options) {
  const std::filesystem::path folder = driver_library().parent_path();
  std::vector<Variable> settings{{"LD_LIBRARY_PATH", library_path_with(folder)},
                                 {"__EGL_VENDOR_LIBRARY_FILENAMES", folder / "egl_vendor.json"},
                                 {"__GLX_VENDOR_LIBRARY_NAME", "rendercube"}};
  if (options.threads) settings.push_back({"RENDER_CUBE_JOBS", std::to_string(*options.threads)});
  if (!options.simd.empty()) settings.push_back({"RENDER_CUBE_SIMD", options.simd});
  if (!options.claimed_version.empty()) {
    settings.push_back({"RENDER_CUBE_CLAIM_VERSION", options.claimed_version});
  }
  return settings;
}

}  // namespace rc::cli
