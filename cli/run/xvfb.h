#pragma once

namespace rc::cli {

// Unless DISPLAY is set or there is no Xvfb, starts one as a child of this process, and names it in
// the environment. One that fails is a warning, since the program may need no window.
void start_xvfb();

}  // namespace rc::cli
