// What the driver tells `render-cube run`.
#pragma once

#include <optional>
#include <string>

namespace rc::gl {

class Surface;

void announce_context();

// Programs try one request after another, so `run` repeats only a reason that no context follows.
// In a program that was started otherwise, it goes to standard error.
void announce_refusal(const std::string& reason);

// The reasons that several doors have.
void announce_robust_context();
void announce_unknown_context_attribute(int name);

enum class FrameEnd { swap, finish };

// A frame ends at a swap or, where there is one buffer, at glFinish. Some programs call both, so
// the other of the two ends none until something has been drawn.
class FrameEnds {
 public:
  void note_drawing() { last_.reset(); }

  // Offers the front buffer. Ends the process if `run` has all its frames, or has itself ended.
  void end(const Surface& surface, FrameEnd how);

 private:
  std::optional<FrameEnd> last_;
};

}  // namespace rc::gl
