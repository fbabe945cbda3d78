#pragma once

#include <string>

#include "base/text.h"
#include "tests/cli/shell.h"

namespace rc::test {

// A program or library that was built in this folder, as a word for the shell.
inline std::string built(const std::string& name) {
  return shell_quote(RENDER_CUBE_CLIENTS "/" + name);
}

// To go before a capture that needs no window, and so saves the start of an Xvfb.
inline const std::string without_display = "export DISPLAY=none; ";

// Under 1% of the pixels may be more than 16 levels apart.
inline void check_likeness(const Shell& shell, const std::string& theirs, const std::string& ours) {
  const std::size_t outliers = (shell.picture(theirs).pixels.size() - 1) / 100;
  shell.succeed("render-cube compare " + theirs + " " + ours + " --tolerance 16 --outliers " +
                std::to_string(outliers));
}

}  // namespace rc::test
