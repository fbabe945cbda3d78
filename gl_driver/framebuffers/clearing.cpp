// Clearing, and the accumulation buffer (sections 4.2.3 and 4.2.4).
#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"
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

void clear(Context& c, GLbitfield mask) {
  constexpr GLbitfield all =
      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_ACCUM_BUFFER_BIT;
  require((mask & ~all) == 0, GL_INVALID_VALUE);
  const Target& target = current_target(c);
  const FramebufferState& state = c.framebuffers;
  Clear command{.color_mask = c.color.mask,
                .stencil_mask = static_cast<std::uint8_t>(c.stencil.faces[0].write_mask)};
  if (!target.has_alpha) command.color_mask[3] = true;  // a whole clear is the cheapest
  if ((mask & GL_COLOR_BUFFER_BIT) != 0 && target.color)
    command.color = to_rgba8(state.clear_color);
  if ((mask & GL_DEPTH_BUFFER_BIT) != 0 && target.depth && c.depth.test.write) {
    command.depth = state.clear_depth;
  }
  if ((mask & GL_STENCIL_BUFFER_BIT) != 0 && target.stencil) {
    command.stencil = static_cast<std::uint8_t>(state.clear_stencil);
  }
  if (command.color || command.depth || command.stencil) submit(c, command);
  if ((mask & GL_ACCUM_BUFFER_BIT) != 0 && has_accum_buffer(c)) {
    AccumArea(c).for_each([&](vec4& value, std::size_t) { value = state.clear_accum; });
  }
}

// Only the scissor box and the colour mask apply.
void return_accum(Context& c, const AccumArea& accum, float scale, ImageStore& store) {
  LargeVector<Rgba8> colors = settled(c, store).read<Rgba8>(accum.area());
  accum.for_each([&](const vec4& value, std::size_t i) {
    const Rgba8 color = to_rgba8(value * scale);
    for (int channel = 0; channel < 4; ++channel) {
      if (c.color.mask[channel]) colors[i][channel] = color[channel];
    }
  });
  store.write(accum.area(), colors);
}

void accumulate(Context& c, GLenum operation, GLfloat amount) {
  one_of(operation, {GL_ACCUM, GL_LOAD, GL_RETURN, GL_MULT, GL_ADD});
  const FramebufferState& state = c.framebuffers;
  require(has_accum_buffer(c) && !state.read.object && state.read.surface == state.draw.surface,
          GL_INVALID_OPERATION);
  const AccumArea accum(c);
  if (operation == GL_MULT) {
    accum.for_each([&](vec4& value, std::size_t) { value *= amount; });
  } else if (operation == GL_ADD) {
    accum.for_each([&](vec4& value, std::size_t) { value += amount; });
  } else if (operation == GL_RETURN) {
    const FramebufferView view = draw_view(c);
    for (const auto& store : {view.color, view.second_color}) {
      if (store) return_accum(c, accum, amount, *store);
    }
  } else {
    const FramebufferView view = view_to_read(c, PixelKind::color);
    const LargeVector<Rgba8> colors = settled(c, *view.color).read<Rgba8>(accum.area());
    accum.for_each([&](vec4& value, std::size_t i) {
      value = (operation == GL_LOAD ? vec4(0) : value) + vec4(colors[i]) * (amount / 255);
    });
  }
}

void clear_color(Context& c, GLfloat r, GLfloat g, GLfloat b, GLfloat a) {
  c.framebuffers.clear_color = saturate(vec4(r, g, b, a));
}

void clear_accum(Context& c, GLfloat r, GLfloat g, GLfloat b, GLfloat a) {
  c.framebuffers.clear_accum = glm::clamp(vec4(r, g, b, a), -1.0F, 1.0F);
}

void clear_depth(Context& c, GLdouble depth) { c.framebuffers.clear_depth = saturate(depth); }
void clear_stencil(Context& c, GLint stencil) { c.framebuffers.clear_stencil = stencil; }
void clear_index(Context& c, GLfloat index) { c.framebuffers.clear_index = index; }

}  // namespace

GL_LISTED(glClear, clear)
GL_LISTED(glAccum, accumulate)
GL_LISTED(glClearColor, clear_color)
GL_LISTED(glClearAccum, clear_accum)
GL_LISTED(glClearDepth, clear_depth)
GL_LISTED(glClearStencil, clear_stencil)
GL_LISTED(glClearIndex, clear_index)

}  // namespace rc::gl
