#include "cli/run/driver_settings.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "base/errors.h"
#include "base/preload_channel.h"

namespace rc::cli {
namespace {

constexpr const char* preload_name = "librender-cube-preload.so";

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

// The variable's items, after one more.
Variable with_first(const char* name, const std::string& item) {
  const char* rest = std::getenv(name);
  return {name, rest != nullptr && *rest != '\0' ? item + ":" + rest : item};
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

std::vector<Variable> preload_settings(const RunOptions& options, pid_t x_server) {
  const std::filesystem::path library = driver_library().replace_filename(preload_name);
  if (std::error_code ignored; !exists(library, ignored)) {
    throw BackendError(fmt::format("{} is missing; build the target rc_gl_driver, or reinstall",
                                   library.string()));
  }
  const auto picoseconds = static_cast<std::int64_t>(std::ceil(1e12 / options.fps.value_or(60)));
  // A space would split the path, and the loader finds the name through LD_LIBRARY_PATH.
  const bool has_space = library.native().find(' ') != std::string::npos;
  std::vector<Variable> settings{
      with_first("LD_PRELOAD", has_space ? preload_name : library.c_str()),
      {preload_channel::variable,
       fmt::format("{} {} {} {}", picoseconds, options.seed.value_or(0), getpid(), x_server)},
      // AddressSanitizer would refuse to start behind another library.
      with_first("ASAN_OPTIONS", "verify_asan_link_order=0")};
  for (const Variable& wanted : std::initializer_list<Variable>{
           {"TZ", "UTC0"},
           {"QT_HASH_SEED", "0"},
           {"QT_NO_CPU_FEATURE", "rdrnd rdseed"},  // random numbers from the processor
           {"QSG_RENDER_LOOP", "basic"},           // one thread animates and draws
       }) {
    if (std::getenv(wanted.name.c_str()) == nullptr) settings.push_back(wanted);
  }
  return settings;
}

void set_variables(const std::vector<Variable>& variables) {
  for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
}

}  // namespace rc::cli
