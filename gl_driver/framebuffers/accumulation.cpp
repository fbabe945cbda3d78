#include "gl_driver/framebuffers/accumulation.h"

#include "gl_driver/api/entry.h"
#include "gl_driver/framebuffers/surface.h"
#include "gl_driver/framebuffers/view.h"

namespace rc::gl {
namespace {

bool has_accum_buffer(const Context& c) {
  const FramebufferBinding& binding = c.framebuffers.draw;
  return !binding.object && binding.surface && binding.surface->format.accum;
}

// The part of the accumulation buffer that is inside the scissor box.
class AccumArea {
 public:
  explicit AccumArea(Context& c)
      : surface_(*c.framebuffers.draw.surface), area_(writable_area(c, draw_view(c))) {
    surface_.accum.resize(static_cast<std::size_t>(surface_.size().x) * surface_.size().y, vec4(0));
  }

  const Rect& area() const { return area_; }

  // Calls change(value, index) for each pixel, with its index in the area.
  template <class Change>
  void for_each(const Change& change) const {
    std::size_t index = 0;
    for (int y = area_.origin.y; y < area_.origin.y + area_.size.y; ++y) {
      const std::size_t first = static_cast<std::size_t>(y) * surface_.size().x + area_.origin.x;
      for (int x = 0; x < area_.size.x; ++x) change(surface_.accum[first + x], index++);
    }
  }

 private:
  Surface& surface_;
  Rect area_;
};

// Only the scissor box and the colour mask apply.
void return_accum(Context& c, const AccumArea& accum, float scale, const ColorMask& mask,
                  ImageStore& store) {
  LargeVector<Rgba8> colors = settled(c, store).read<Rgba8>(accum.area());
  accum.for_each([&](const vec4& value, std::size_t i) {
    const Rgba8 color = to_rgba8(value * scale);
    for (int channel = 0; channel < 4; ++channel) {
      if (mask[channel]) colors[i][channel] = color[channel];
    }
  });
  store.write(accum.area(), colors);
}

void accumulate(Context& c, GLenum operation, GLfloat amount) {
  one_of(operation, {GL_ACCUM, GL_LOAD, GL_RETURN, GL_MULT, GL_ADD});
  const FramebufferState& state = c.framebuffers;
  require(has_accum_buffer(c) && !state.read.object && state.read.surface == state.draw.surface,
          GL_INVALID_OPERATION);
  if (c.feedback.mode != GL_RENDER || c.transform.discards) return;
  const AccumArea accum(c);
  if (operation == GL_MULT) {
    accum.for_each([&](vec4& value, std::size_t) { value *= amount; });
  } else if (operation == GL_ADD) {
    accum.for_each([&](vec4& value, std::size_t) { value += amount; });
  } else if (operation == GL_RETURN) {
    const FramebufferView view = draw_view(c);
    for (const auto& [store, number] : view.colors)
      return_accum(c, accum, amount, c.color.masks[number], *store);
  } else {
    const FramebufferView view = view_to_read(c, PixelKind::color);
    const LargeVector<Rgba8> colors = settled(c, *view.color).read<Rgba8>(accum.area());
    accum.for_each([&](vec4& value, std::size_t i) {
      value = (operation == GL_LOAD ? vec4(0) : value) + vec4(colors[i]) * (amount / 255);
    });
  }
}

}  // namespace

void clear_accum_buffer(Context& c) {
  if (!has_accum_buffer(c) || c.feedback.mode != GL_RENDER || c.transform.discards) return;
  AccumArea(c).for_each([&](vec4& value, std::size_t) { value = c.framebuffers.clear_accum; });
}

GL_LISTED(glAccum, accumulate)

}  // namespace rc::gl
