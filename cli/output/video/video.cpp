#include "cli/output/video/video.h"

#include <fmt/format.h>

#include <system_error>

#include "base/errors.h"
#include "images/conversions.h"
#include "images/png.h"

namespace rc::cli {
namespace {

bool keeps_alpha(const Video::Settings& video) {
  return video.format == FileFormat::webm && !video.is_opaque;
}

std::string encoder_options(const Video::Settings& video) {
  // Said in the file too, or players guess the matrix from the picture's size.
  constexpr const char* to_yuv = "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int";
  constexpr const char* tags =
      "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
  if (video.format == FileFormat::gif) {
    return "-vf palettegen=reserve_transparent=0 -c:v png -f image2pipe";
  }
  if (video.format == FileFormat::webm) {
    return fmt::format("-vf {} {} -pix_fmt {} -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -f webm",
                       to_yuv, tags, keeps_alpha(video) ? "yuva420p" : "yuv420p");
  }
  // Most players take only H.264 with 4:2:0 chroma, whose sides are even: an odd one gets its last
  // row or column twice.
  const ivec2 extra = video.size % 2;
  const std::string evened =
      extra == ivec2(0)
          ? ""
          : fmt::format("pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", extra.x,
                        extra.y);
  return fmt::format(
      "-vf {}{} {} -pix_fmt yuv420p -c:v libx264 -crf 18 -movflags +faststart -f mp4", evened,
      to_yuv, tags);
}

std::string ffmpeg_arguments(const Video::Settings& video) {
  return fmt::format("-f rawvideo -pix_fmt rgba -s {}x{} -framerate {} -i - -fflags +bitexact {}",
                     video.size.x, video.size.y, video.fps, encoder_options(video));
}

std::string four_bytes(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

// The end of the file: a `free` box, a Void element, or a comment extension and the trailer.
std::string tail_with(std::string_view note, FileFormat format) {
  if (format == FileFormat::mp4) return fmt::format("{}free{}", four_bytes(8 + note.size()), note);
  if (format == FileFormat::webm) {
    constexpr std::size_t four_byte_size = 1 << 28;
    return fmt::format("\xEC{}{}", four_bytes(four_byte_size | note.size()), note);
  }
  // A block holds 255 bytes, and a note that was split could not be found again.
  if (note.size() > 255) note = note.substr(0, note.find('\n'));
  return fmt::format("!\xFE{}{}{};", static_cast<char>(note.size()), note, '\0');
}

}  // namespace

template <class Action>
auto Video::named(const Action& action) const {
  try {
    return action();
  } catch (const OutputError& error) {
    throw OutputError(fmt::format("{}: cannot write: {}", name_, error.what()));
  } catch (const std::system_error& error) {
    throw OutputError(fmt::format("{}: cannot write: {}", name_, error.code().message()));
  }
}

Video::Video(std::string name, const Settings& settings)
    : name_(std::move(name)), settings_(settings) {
  named([&] {
    ffmpeg_.emplace(ffmpeg_arguments(settings));
    if (settings.format == FileFormat::gif) gif_.emplace(settings.fps);
  });
}

void Video::add(std::size_t position, Image& picture) {
  if (keeps_alpha(settings_)) {
    whiten_invisible_pixels(picture);
  } else if (!settings_.is_opaque) {
    put_white_behind(picture);
  }
  const bool is_shown = !gif_ || gif_->shows(position);
  const std::string png = gif_ && is_shown ? encode_png(picture, PngChannels::rgb) : "";
  std::unique_lock lock(mutex_);
  turn_changed_.wait(lock, [&] { return turn_ == position || abandoned_; });
  if (abandoned_) return;
  named([&] {
    if (!is_shown) return;
    if (gif_) gif_->append(png);
    ffmpeg_->feed({reinterpret_cast<const char*>(picture.pixels.data()),
                   picture.pixels.size() * sizeof(Rgba8)});
  });
  ++turn_;
  turn_changed_.notify_all();
}

void Video::abandon() {
  const std::lock_guard lock(mutex_);
  abandoned_ = true;
  turn_changed_.notify_all();
}

Pieces Video::finish(const Record& record) {
  return named([&] {
    const Pieces output = ffmpeg_->finish();
    return seal(gif_ ? gif_->encode(output, turn_) : output,
                tail_with(note_of(record), settings_.format), record);
  });
}

}  // namespace rc::cli
