// Timers that are read as descriptors. The kernel's are armed only once their moment has come.
#pragma once

#include "gl_driver/preload/timeline.h"

namespace rc::preload {

// Those whose moment has come for this thread.
void fire_timers();

// The earliest that this thread has set, or `forever`.
Time next_timer();

bool is_timer(int descriptor);

}  // namespace rc::preload
