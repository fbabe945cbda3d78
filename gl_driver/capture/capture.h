// What the driver tells `render-cube run`. In a program that was started otherwise, nothing.
#pragma once

#include <optional>

namespace rc::gl {

class Surface;

void announce_context();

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
