// `run`'s own connection to the X server, through which it works the keyboard and the mouse. This
// header keeps Xlib's macros to itself.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/math.h"

struct _XDisplay;

namespace rc::cli {

class XDisplay {
 public:
  // To the one that DISPLAY names. While it lasts, that server does not reset.
  XDisplay();
  XDisplay(const XDisplay&) = delete;
  XDisplay& operator=(const XDisplay&) = delete;

  // Leaves the keys and buttons as they were.
  ~XDisplay();

  explicit operator bool() const { return connection_ != nullptr; }

  // 0 unless it is on this machine.
  pid_t server_process() const;

  // Throws a BackendError unless what follows will work.
  void require_input() const;

  // The keys that give a symbol, with Shift first if that takes it. Throws InputError.
  std::vector<unsigned> key_codes(const std::string& symbol) const;

  // False if the window is not shown.
  bool focus(std::uint32_t window);

  void set_key(unsigned code, bool is_down);
  void set_button(unsigned button, bool is_down);
  void move_pointer(std::uint32_t window, ivec2 pixel);

  // Until the server has sent its clients the events.
  void finish();

 private:
  _XDisplay* connection_ = nullptr;
  std::set<unsigned> keys_down_;
  std::set<unsigned> buttons_down_;
  std::set<unsigned> keys_that_repeated_;
  std::map<unsigned, std::chrono::steady_clock::time_point> releases_;
};

}  // namespace rc::cli
