#pragma once

#include "raster/threads.h"

namespace rc::gl {

// The threads of all contexts: RENDER_CUBE_JOBS of them, or one for each processor that the process
// may use. They start when there is first work for them, and again in a forked child. Throws
// InputError for a bad setting.
raster::Threads& thread_pool();

}  // namespace rc::gl
