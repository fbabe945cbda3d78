// Gives a program the events of --input, while it waits between two frames.
#pragma once

#include <cstdint>
#include <vector>

#include "cli/run/input_script.h"
#include "cli/run/x_display.h"

namespace rc::cli {

class InputPlayer {
 public:
  // Throws what is wrong with the display, or with a key's name.
  InputPlayer(std::vector<InputEvent> events, XDisplay& display);

  bool has_events_for(int frame) const {
    return next_ < events_.size() && events_[next_].frame <= frame;
  }

  // Those of `frame` and before that have not been played. Throws an InputError if they have no
  // window to go to.
  void play(int frame, std::uint32_t window);

 private:
  std::vector<unsigned> codes_of(const InputEvent& event) const;
  void play(const InputEvent& event, std::uint32_t window);
  void release_keys(const std::vector<unsigned>& codes);

  std::vector<InputEvent> events_;
  XDisplay& display_;
  std::size_t next_ = 0;
  std::uint32_t focused_ = 0;
  std::vector<unsigned> tapped_;  // held for one frame, for programs that only ask what is down
};

}  // namespace rc::cli
