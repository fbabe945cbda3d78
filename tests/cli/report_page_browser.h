// Headless Chromium, driven through pipes with the DevTools protocol, so that a page gets the same
// events as from a real mouse, finger or keyboard.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "base/math.h"
#include "tests/support/folders.h"

namespace rc::test {

using glm::dvec2;

enum class Screen { desktop, phone };  // 1400 and 320 pixels wide
enum class Modifier { none = 0, control = 2, shift = 8 };

class Browser {
 public:
  Browser();
  ~Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;

  void open(const std::filesystem::path& page, Screen screen = Screen::desktop);

  void prefer_dark();

  // The value of an expression as text, once the page has settled. It may use $(selector) for the
  // first such element that is shown, and $$(selector) for all of them.
  std::string ask(const std::string& expression);
  double number(const std::string& expression) { return std::stod(ask(expression)); }
  std::string text(const std::string& selector) { return ask("$('" + selector + "').textContent"); }

  // Scrolls an element into view, and gives a point of it, from 0,0 at its top left to 1,1.
  dvec2 point_in(const std::string& selector, dvec2 share = dvec2(0.5));

  void hover(dvec2 point);
  void drag(dvec2 from, dvec2 to);
  void click(const std::string& selector);
  void wheel(dvec2 point, double distance, Modifier modifier);
  void press(const std::string& key, Modifier modifier = Modifier::none);
  void type(const std::string& text);
  void paste();

  // Each finger moves in a line. One that stays put taps.
  void touch(const std::vector<dvec2>& from, const std::vector<dvec2>& to);

 private:
  // The parameters and the result are JSON.
  std::string call(const std::string& method, const std::string& parameters);
  void mouse(const std::string& type, dvec2 point, const std::string& more = "");

  ScratchFolder profile_;
  pid_t process_ = 0;
  int commands_ = -1;
  int replies_ = -1;
  int last_id_ = 0;
  std::string unread_;
  std::string session_;
};

}  // namespace rc::test
