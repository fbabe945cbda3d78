// What the driver tells `render-cube run`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace rc::gl {

class Surface;

void announce_context();

// The first thread to make a context current sets the pace of a captured program's clocks.
void announce_current_thread();

// Programs try one request after another, so `run` repeats only a reason that no context follows.
// In a program that was started otherwise, it goes to standard error.
void announce_refusal(const std::string& reason);

// The reasons that several doors have.
void announce_robust_context();
void announce_unknown_context_attribute(int name);

bool run_wants_errors();
void announce_error(const std::string& text);

// While it has input for the first frame.
bool run_wants_window();
void announce_shown_window(std::uint32_t x_window);

enum class FrameEnd { swap, finish };

// A frame ends at a swap or, where there is one buffer, at glFinish. Some programs call both, so
// the other of the two ends none until something has been drawn.
class FrameEnds {
 public:
  void note_drawing() { last_.reset(); }

  // Offers the front buffer. Ends the process if `run` has all its frames, or has itself ended.
  void end(const Surface& surface, FrameEnd how);

  std::uint32_t x_window = 0;

 private:
  std::optional<FrameEnd> last_;
  std::uint32_t number_ = 0;  // from its first frame on
};

}  // namespace rc::gl
