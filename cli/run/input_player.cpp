#include "cli/run/input_player.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/errors.h"
#include "cli/output/console.h"

namespace rc::cli {

InputPlayer::InputPlayer(std::vector<InputEvent> events, XDisplay& display)
    : events_(std::move(events)), display_(display) {
  display_.require_input();
  for (const InputEvent& event : events_) codes_of(event);
}

std::vector<unsigned> InputPlayer::codes_of(const InputEvent& event) const try {
  std::vector<unsigned> codes;
  for (const std::string& key : event.keys) {
    std::ranges::copy(display_.key_codes(key), std::back_inserter(codes));
  }
  return codes;
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", event.place, error.what()));
}

void InputPlayer::release_keys(const std::vector<unsigned>& codes) {
  for (std::size_t i = codes.size(); i-- > 0;) display_.set_key(codes[i], false);
}

// The window gets the focus early, since toolkits take a frame or two to act on that.
void InputPlayer::play(int frame, std::uint32_t window) {
  if (next_ == events_.size() && tapped_.empty()) return;
  release_keys(std::exchange(tapped_, {}));
  if (window != focused_ || has_events_for(frame)) {
    focused_ = window != 0 && display_.focus(window) ? window : 0;
  }
  for (; has_events_for(frame); ++next_) {
    const InputEvent& event = events_[next_];
    if (focused_ == 0) {
      throw InputError(fmt::format(
          "{}: the program shows no window that could take this event; it draws off screen",
          event.place));
    }
    if (event.frame < frame) {
      print_warning(
          fmt::format("{}: the window was not yet shown, so this event waits for frame {}",
                      event.place, frame));
    }
    play(event, window);
  }
  display_.finish();
}

void InputPlayer::play(const InputEvent& event, std::uint32_t window) {
  using enum InputAction;
  const std::vector<unsigned> codes = codes_of(event);
  if (event.action == key) release_keys(std::exchange(tapped_, codes));
  if (event.action == key || event.action == down) {
    for (const unsigned code : codes) display_.set_key(code, true);
  }
  if (event.action == up) release_keys(codes);
  if (event.action == move) display_.move_pointer(window, event.pixel);
  if (event.action == click || event.action == press) display_.set_button(event.button, true);
  if (event.action == click || event.action == release) display_.set_button(event.button, false);
}

}  // namespace rc::cli
