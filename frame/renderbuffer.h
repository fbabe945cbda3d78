#pragma once

#include <memory>

#include "base/enum.h"
#include "base/math.h"

namespace rc {

RC_ENUM(BufferFormat, rgba8, depth24, depth32f, stencil8)

// Where a pass stores an attachment, for a later pass to load or to sample. This is only a name and
// a description: each backend keeps contents of its own for it, so threads can share one.
struct Renderbuffer {
  Renderbuffer(BufferFormat buffer_format, ivec2 buffer_size, int sample_count = 1)
      : format(buffer_format), size(buffer_size), samples(sample_count) {}
  virtual ~Renderbuffer() = default;

  bool is_depth() const {
    return format == BufferFormat::depth24 || format == BufferFormat::depth32f;
  }

  const BufferFormat format;
  const ivec2 size;
  const int samples;
};

using RenderbufferHandle = std::shared_ptr<Renderbuffer>;

// In GL's window coordinates: pixels from the bottom left corner.
struct Rect {
  ivec2 origin{0};
  ivec2 size{0};

  bool empty() const { return size.x <= 0 || size.y <= 0; }
  bool operator==(const Rect&) const = default;
};

// Takes any rectangles, however far they reach.
inline Rect intersection(const Rect& a, const Rect& b) {
  using Wide = glm::vec<2, std::int64_t>;
  const Wide first = glm::max(a.origin, b.origin);
  const Wide end = glm::min(Wide(a.origin) + Wide(a.size), Wide(b.origin) + Wide(b.size));
  return {first, glm::max(end - first, Wide(0))};
}

}  // namespace rc
