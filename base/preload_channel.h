// What `run` and the driver tell the library that holds a program's clocks and random numbers.
#pragma once

namespace rc::preload_channel {

// Its value is the numbers of Setting, in order, with spaces between them.
inline constexpr const char* variable = "RENDER_CUBE_PRELOAD";

enum class Setting { picoseconds_per_frame, seed, run_process, server_process };

enum class Notice {
  context,   // this thread has made one current
  delivery,  // it has stopped to hand `run` a frame or a window
  return_,   // it goes on
  frame      // it goes on, and a frame's time has passed
};

// The library's void(Notice).
inline constexpr const char* function = "render_cube_take_notice";

}  // namespace rc::preload_channel
