#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/files.h"
#include "base/process.h"

namespace rc::cli {

// A GIF has one palette, made from all its frames, so they are needed twice. Between the two times
// they wait here, in a file with no name. Throws as Ffmpeg does.
class GifFrames {
 public:
  explicit GifFrames(double fps);

  // Players slow down a GIF of more than 50 frames a second, so some of those are dropped.
  bool shows(std::size_t position) const;

  void append(std::string_view png);

  // The GIF without its trailer byte. It lasts as long as `frame_count` frames of the animation.
  // `palette` is a PNG.
  Pieces encode(const Pieces& palette, std::size_t frame_count) const;

 private:
  double fps_;
  std::string folder_;
  FileDescriptor file_;
};

}  // namespace rc::cli
