#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <optional>
#include <string>

#include "cli/output/output_plan.h"
#include "cli/output/record.h"
#include "cli/output/video/ffmpeg.h"
#include "cli/output/video/gif.h"
#include "images/image.h"

namespace rc::cli {

// Takes frames from several threads, and pipes them to ffmpeg in order.
class Video {
 public:
  struct Settings {
    FileFormat format = FileFormat::mp4;
    ivec2 size{0};
    double fps = 30;
    bool is_opaque = true;
  };

  // `name` is for messages. Throws OutputError, as the other functions do.
  Video(std::string name, const Settings& settings);

  // Waits until the frames before `position` are in. `picture` has straight alpha, and is spoiled.
  void add(std::size_t position, Image& picture);

  // After a frame has failed: no add() waits for it, or does anything.
  void abandon();

  // The whole file, with the seal of `record` where players pass over it.
  Pieces finish(const Record& record);

 private:
  template <class Action>
  auto named(const Action& action) const;

  std::string name_;
  Settings settings_;
  std::optional<Ffmpeg> ffmpeg_;  // of a GIF, it makes only the palette
  std::optional<GifFrames> gif_;
  std::mutex mutex_;
  std::condition_variable turn_changed_;
  std::size_t turn_ = 0;
  bool abandoned_ = false;
};

}  // namespace rc::cli
