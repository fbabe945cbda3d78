#pragma once

#include <algorithm>
#include <cmath>

namespace rc {

// When each frame is.
struct Timeline {
  int frames = 1;
  bool loop = true;
  bool turntable = false;
  double fps = 30;

  // Keys count time from 0 to 1, and a model's clip counts it in seconds.
  double time_of(int frame) const { return static_cast<double>(frame) / steps(); }
  double seconds_of(int frame) const { return frame / fps; }

  int frame_at(double time) const {
    return std::clamp(static_cast<int>(std::lround(time * steps())), 0, frames - 1);
  }

 private:
  int steps() const { return loop ? frames : std::max(frames - 1, 1); }
};

}  // namespace rc
