#pragma once

#include <string>

#include "base/text.h"
#include "tests/cli/shell.h"

namespace rc::test {

// A program or library that was built in this folder, as a word for the shell.
inline std::string built(const std::string& name) {
  return shell_quote(RENDER_CUBE_CLIENTS "/" + name);
}

}  // namespace rc::test
