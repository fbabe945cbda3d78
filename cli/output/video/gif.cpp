#include "cli/output/video/gif.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <system_error>

#include "base/errors.h"
#include "base/files.h"
#include "cli/output/video/ffmpeg.h"

namespace rc::cli {
namespace {

// A GIF's delays are in hundredths of a second. Players take a shorter one than this for 10.
constexpr long least_delay = 2;
constexpr long most_delay = 65535;
constexpr double most_gif_fps = 100.0 / least_delay;

std::string temporary_folder() {
  const char* chosen = std::getenv("TMPDIR");
  return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

[[noreturn]] void refuse_folder(const std::string& folder, std::error_code error) {
  throw OutputError(
      fmt::format("a GIF's frames cannot be kept in {} ({}); set TMPDIR to a folder that has room",
                  folder, error.message()));
}

FileDescriptor open_nameless_file(const std::string& folder) {
  std::string name = folder + "/render-cube-XXXXXX";
  const int opened = mkostemp(name.data(), O_CLOEXEC);
  if (opened < 0) refuse_folder(folder, {errno, std::generic_category()});
  unlink(name.c_str());
  return FileDescriptor(opened);
}

}  // namespace

GifFrames::GifFrames(double fps)
    : fps_(fps), folder_(temporary_folder()), file_(open_nameless_file(folder_)) {}

// Each fiftieth of a second shows the frame that is current as it begins.
bool GifFrames::shows(std::size_t position) const {
  const auto first_tick = [&](double frame) { return std::ceil(frame * most_gif_fps / fps_); };
  return fps_ <= most_gif_fps || first_tick(position) < first_tick(position + 1.0);
}

void GifFrames::append(std::string_view png) {
  if (const std::error_code error = write_all(file_.number(), png)) refuse_folder(folder_, error);
}

Pieces GifFrames::encode(const Pieces& palette, std::size_t frame_count) const {
  const double rate = std::min(fps_, most_gif_fps);
  const long duration = std::lround(100.0 * frame_count / fps_);
  const long shown = std::clamp<long>(duration / least_delay, 1, frame_count);
  // ffmpeg rounds the time at which each frame starts. The last one lasts for what is left.
  const long last_delay = duration - std::lround(100.0 * (shown - 1) / rate);
  Ffmpeg ffmpeg(fmt::format("-f png_pipe -threads 2 -framerate {} -i /proc/self/fd/3 -f png_pipe "
                            "-i - -fflags +bitexact "
                            "-filter_complex paletteuse=dither=sierra2_4a:diff_mode=rectangle "
                            "-frames:v {} -final_delay {} -loop 0 -f gif",
                            rate, shown, std::clamp(last_delay, least_delay, most_delay)),
                open_nameless_file(folder_), &file_);
  palette([&](std::string_view piece) { ffmpeg.feed(piece); });
  return ffmpeg.finish(1);
}

}  // namespace rc::cli
