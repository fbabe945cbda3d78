#include "cli/run/driver_log.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <set>
#include <string_view>

#include "base/shared_library.h"
#include "cli/run/driver_settings.h"

namespace rc::cli {
namespace {

// The program had our environment, so what cannot be loaded here could not be loaded there.
std::string library_fault() {
  if (const SharedLibrary driver(driver_library().c_str()); !driver) {
    return "the driver did not load: " + driver.error();
  }
  std::string fault =
      "it never loaded the driver: it uses no OpenGL, or one that is linked in or on its RPATH";
  for (const char* soname : {"libGL.so.1", "libEGL.so.1", "libGLESv2.so.2"}) {
    const SharedLibrary library(soname);
    if (!library) fault += fmt::format("; or it needs libglvnd's {}", library.error());
  }
  return fault;
}

// Only a local server is looked for, by the two sockets on which it may listen.
std::string display_fault() {
  const char* setting = std::getenv("DISPLAY");
  const std::string_view display = setting != nullptr ? setting : "";
  if (display.empty()) return "DISPLAY is not set";
  if (!display.starts_with(':')) return "";
  const std::string socket = fmt::format("/tmp/.X11-unix/X{}", std::atoi(&display[1]));
  std::error_code ignored;
  if (std::filesystem::exists(socket, ignored) || LocalSocket::connected_to(socket)) return "";
  return fmt::format("There is no X server on display {}", display);
}

}  // namespace

void DriverLog::note(const run_channel::Event& event, const LocalSocket& driver) {
  is_loaded_ = true;
  if (event.kind == run_channel::EventKind::context) {
    has_context_ = true;
    refusals_.erase(driver.peer());
  } else if (event.kind == run_channel::EventKind::refusal) {
    if (std::string reason; driver.receive_text(reason)) refusals_[driver.peer()] = reason;
  }
}

std::string DriverLog::refusals() const {
  std::set<std::string> distinct;
  for (const auto& [process, reason] : refusals_) distinct.insert(reason);
  return fmt::format("{}", fmt::join(distinct, "; also, "));
}

std::string DriverLog::why_no_request(const std::filesystem::path& program,
                                      bool would_start_xvfb) const {
  std::string why = is_loaded_ ? "it asked for none" : library_fault();
  if (const std::string fault = display_fault(); !fault.empty()) {
    why += fmt::format(". {}; for a window, {}", fault,
                       would_start_xvfb && std::getenv("DISPLAY") == nullptr
                           ? "install Xvfb (Debian's xvfb)"
                           : "start it with xvfb-run render-cube run ...");
    // MuJoCo's Python package opens one unless it is told otherwise.
    if (program.filename().native().starts_with("python") && std::getenv("MUJOCO_GL") == nullptr) {
      why += " If it uses MuJoCo, set MUJOCO_GL=egl";
    }
  }
  return why;
}

}  // namespace rc::cli
