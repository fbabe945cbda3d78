// How the OpenGL driver, inside a program, talks to the `render-cube run` that started it.
//
// Each event is a connection of its own to an abstract Unix socket, so it doesn't matter which
// thread or process has it, or which descriptors the program has closed. `run` numbers the frames
// and writes the files, which are therefore whole whenever the program ends.
//
// A refusal and a GL error are followed by a text. If `run` watches, it answers the other events,
// but for `loaded`, with Orders. After Step::send_frame the driver sends the pixels (Rgba8, from
// the top) and two texts, the calls' digests and the explanation, and gets Orders again.
#pragma once

#include <cstdint>

#include "base/math.h"

namespace rc::run_channel {

inline constexpr const char* socket_variable = "RENDER_CUBE_RUN";
inline constexpr const char* watch_variable = "RENDER_CUBE_RUN_WATCHES";  // set if it does

enum class EventKind : std::int32_t { loaded, context, refusal, gl_error, window_shown, frame };

struct Event {
  EventKind kind;
  ivec2 size{0};
  std::uint32_t surface = 0;      // unique in its process
  std::uint32_t x_window = 0;     // or 0
  std::int32_t is_preloaded = 0;  // with the library that holds the clocks
};

enum class Step : std::uint8_t { go_on, next_frame, send_frame, stop };

// What the driver keeps of a frame's calls. Each of the last two has the digests as well.
enum class Keeping : std::uint8_t { nothing, digests, explanation, json_explanation };

struct Orders {
  Step step = Step::go_on;
  Keeping keeping = Keeping::nothing;
  bool reports_errors = false;
  bool reports_window = false;
  int frame = 0;  // the one under way
  ivec2 pixel{0};
};

}  // namespace rc::run_channel
