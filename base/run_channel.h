// How the OpenGL driver, inside a program, talks to the `render-cube run` that started it.
//
// Each event is a connection of its own to an abstract Unix socket, so it doesn't matter which
// thread or process has it, or which descriptors the program has closed. `run` numbers the frames
// and writes the files, which are therefore whole whenever the program ends.
//
// Only a frame is answered:
//
//   driver: Event    run: Reply    then, after send_pixels,    driver: pixels    run: Reply
#pragma once

#include <cstdint>

#include "base/math.h"

namespace rc::run_channel {

inline constexpr const char* socket_variable = "RENDER_CUBE_RUN";
inline constexpr const char* frames_variable = "RENDER_CUBE_RUN_FRAMES";  // set if they are wanted

enum class EventKind : std::int32_t { loaded, context, refusal, frame };

struct Event {
  EventKind kind;
  // Of a frame, whose pixels are Rgba8, from the top. A refusal is followed by x bytes of its
  // reason.
  ivec2 size;
};

enum class Reply : std::uint8_t { go_on, send_pixels, stop };

}  // namespace rc::run_channel
