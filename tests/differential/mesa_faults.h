#pragma once

#include "frame/frame.h"

namespace rc::test {

// The frame without the state under which Mesa breaks the specification, as README.md lists
// it. The reference still judges the rasterizer on all of that.
Frame without_mesa_faults(Frame frame);

}  // namespace rc::test
