// glBlitFramebuffer. Only the scissor box applies, and so no fragments are made.
#include <algorithm>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/enums.h"
#include "gl_driver/framebuffers/view.h"
#include "gl_driver/pixels/stretch.h"

namespace rc::gl {
namespace {

void blit_linear(ImageStore& from, ImageStore& to, const Zoom& zoom, const Stretch& stretch) {
  const Rect& used = stretch.source_area();
  const Rect source = intersection({used.origin - 1, used.size + 2}, from.area());
  to.write(stretch.area(),
           stretch_linearly(from.read<Rgba8>(source), source, zoom, stretch.area()));
}

template <class Value>
void blit_nearest(ImageStore& from, ImageStore& to, const Stretch& stretch) {
  const Rect& source = stretch.source_area();
  const Rect& area = stretch.area();
  if (!stretch.is_plain() || &from == &to) {
    return to.write(area, stretch(from.read<Value>(source)));
  }
  // A buffer holds anything in the channels that its format lacks.
  const bool keeps_words = !std::is_same_v<Value, Rgba8> || from.format.base == to.format.base ||
                           from.format.base == GL_RGBA;
  const bool resolves = to.samples == 1 && source == from.area() && area == to.area();
  if (keeps_words && (resolves || from.samples == to.samples)) {
    const raster::Buffer& in = *from.buffers_to_read().of<Value>();
    raster::Buffer& out = *to.buffers_to_draw(to.size).of<Value>();
    return resolves ? out.resolve(in) : out.copy(in, source, area.origin);
  }
  // In bands that stay in the cache.
  constexpr int rows = 32;
  for (int y = 0; y < area.size.y; y += rows) {
    const ivec2 size(area.size.x, std::min(rows, area.size.y - y));
    to.write({area.origin + ivec2(0, y), size},
             from.read<Value>({source.origin + ivec2(0, y), size}));
  }
}

void blit_framebuffer(Context& c, GLint from_x0, GLint from_y0, GLint from_x1, GLint from_y1,
                      GLint to_x0, GLint to_y0, GLint to_x1, GLint to_y1, GLbitfield mask,
                      GLenum filter) {
  constexpr GLbitfield all = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
  const FramebufferView from = read_view(c);
  const FramebufferView to = draw_view(c);
  one_of(filter, {GL_NEAREST, GL_LINEAR});
  require((mask & ~all) == 0, GL_INVALID_VALUE);
  require(filter == GL_NEAREST || (mask & ~GL_COLOR_BUFFER_BIT) == 0, GL_INVALID_OPERATION);

  // A buffer that either framebuffer lacks is left out.
  const bool has_color = (mask & GL_COLOR_BUFFER_BIT) != 0 && from.color && to.color;
  const bool has_depth = (mask & GL_DEPTH_BUFFER_BIT) != 0 && from.depth && to.depth;
  const bool has_stencil = (mask & GL_STENCIL_BUFFER_BIT) != 0 && from.stencil && to.stencil;
  require(!has_depth || from.depth->format.depth_format() == to.depth->format.depth_format(),
          GL_INVALID_OPERATION);
  const dvec2 from_size = dvec2(from_x1, from_y1) - dvec2(from_x0, from_y0);
  const dvec2 to_size = dvec2(to_x1, to_y1) - dvec2(to_x0, to_y0);
  require((from.samples == 1 && to.samples == 1) || glm::abs(from_size) == glm::abs(to_size),
          GL_INVALID_OPERATION);
  if (from_size.x == 0 || from_size.y == 0) return;

  const auto inside = [&](GLint x, GLint y) {
    return glm::clamp(ivec2(x, y), ivec2(0), from.size);
  };
  const ivec2 first = inside(from_x0, from_y0);
  const ivec2 second = inside(from_x1, from_y1);
  const Zoom zoom{{from_x0, from_y0}, {to_x0, to_y0}, to_size / from_size};
  const Stretch stretch(zoom, {glm::min(first, second), glm::abs(second - first)},
                        writable_area(c, to));
  if (stretch.area().empty()) return;

  flush(c);
  c.changed(stale::target | stale::textures);
  for (const auto& store : {to.color, to.second_color}) {
    if (!has_color || !store) continue;
    if (filter == GL_LINEAR && glm::abs(zoom.factor) != dvec2(1)) {
      blit_linear(*from.color, *store, zoom, stretch);
    } else {
      blit_nearest<Rgba8>(*from.color, *store, stretch);
    }
  }
  if (has_depth) blit_nearest<double>(*from.depth, *to.depth, stretch);
  if (has_stencil) blit_nearest<std::uint8_t>(*from.stencil, *to.stencil, stretch);
}

}  // namespace

GL_LISTED(glBlitFramebuffer, blit_framebuffer)

}  // namespace rc::gl
