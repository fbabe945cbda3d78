// glDrawPixels, glCopyPixels and glBitmap (sections 3.6.4, 4.3.1, 4.3.3 and 3.7).
#include "gl_driver/framebuffers/view.h"
#include "gl_driver/pixels/fragments.h"
#include "gl_driver/pixels/image_arguments.h"
#include "gl_driver/pixels/packing.h"
#include "gl_driver/pixels/stretch.h"

namespace rc::gl {
namespace {

template <class Value>
LargeVector<Value> unpack_area(const SourceImage& image, const Rect& area,
                               const Transfer& transfer) {
  const std::size_t width = area.size.x;
  LargeVector<Value> values(width * area.size.y);
  for (int y = 0; y < area.size.y; ++y) {
    unpack(image, {area.origin + ivec2(0, y), 0}, transfer, std::span(&values[y * width], width));
  }
  return values;
}

// Stencil indices are no fragments: only the scissor box and the write mask apply.
void write_stencils(Context& c, ImageStore& store, const Rect& area,
                    LargeVector<std::uint8_t> stencils) {
  const GLuint mask = c.stencil.faces[0].write_mask & 0xFF;
  if (mask == 0) return;
  if (mask != 0xFF) {
    const LargeVector<std::uint8_t> old = settled(c, store).read<std::uint8_t>(area);
    for (std::size_t i = 0; i < old.size(); ++i) {
      stencils[i] = (stencils[i] & mask) | (old[i] & ~mask);
    }
  }
  settled(c, store).write(area, stencils);
}

// `take(Value{}, area)` gives the source's values after the transfer operations.
template <class Take>
void draw_rectangle(Context& c, const FramebufferView& view, PixelKind kind, const Rect& source,
                    ivec2 source_origin, const Take& take) {
  const Stretch stretch({source_origin, vec2(c.raster.window), c.pixels.zoom}, source,
                        writable_area(c, view));
  const Rect& area = stretch.area();
  if (area.empty()) return;
  const auto values = [&](auto value) { return stretch(take(value, stretch.source_area())); };
  switch (kind) {
    case PixelKind::color:
    case PixelKind::color_index:
      return draws_wide_colors(c) ? draw_colors(c, area, values(dvec4()))
                                  : draw_colors(c, area, values(Rgba8()));
    case PixelKind::depth: return draw_depths(c, area, values(0.0));
    case PixelKind::depth_stencil:
      if (c.depth.test.write) settled(c, *view.depth).write(area, values(0.0));
      [[fallthrough]];
    case PixelKind::stencil: return write_stencils(c, *view.stencil, area, values(std::uint8_t()));
  }
}

// Colours may go to no buffer at all.
FramebufferView view_to_draw(Context& c, PixelKind kind) {
  FramebufferView view = draw_view(c);
  require(kind <= PixelKind::color_index || view.has(kind), GL_INVALID_OPERATION);
  return view;
}

void draw_pixels(Context& c, const SourceImage& image) {
  const PixelKind kind = image.layout.encoding.format.kind;
  const FramebufferView view = view_to_draw(c, kind);
  if (!c.raster.is_valid || report_pixel_command(c, GL_DRAW_PIXEL_TOKEN) || !image) return;
  draw_rectangle(c, view, kind, {{0, 0}, image.layout.size}, {0, 0},
                 [&]<class Value>(Value, const Rect& area) {
                   return unpack_area<Value>(image, area, Transfer(c.pixels));
                 });
}

PixelKind kind_to_copy(GLenum type) {
  switch (type) {
    case GL_COLOR: return PixelKind::color;
    case GL_DEPTH: return PixelKind::depth;
    case GL_STENCIL: return PixelKind::stencil;
    case GL_DEPTH_STENCIL: return PixelKind::depth_stencil;
    default: fail(GL_INVALID_ENUM);
  }
}

void copy_pixels(Context& c, GLint x, GLint y, GLsizei width, GLsizei height, GLenum type) {
  require(width >= 0 && height >= 0, GL_INVALID_VALUE);
  const PixelKind kind = kind_to_copy(type);
  const FramebufferView to = view_to_draw(c, kind);
  const FramebufferView from = view_to_read(c, kind);
  require(kind != PixelKind::color || !from.color->format.is_integer(), GL_INVALID_OPERATION,
          "integers cannot be copied as fragments");
  if (!c.raster.is_valid || report_pixel_command(c, GL_COPY_PIXEL_TOKEN)) return;
  draw_rectangle(
      c, to, kind, intersection({{x, y}, {width, height}}, from.area()), {x, y},
      [&]<class Value>(Value, const Rect& area) { return read_transferred<Value>(c, from, area); });
}

void draw_bitmap(Context& c, const SourceImage& image, vec2 origin, vec2 step) {
  const FramebufferView view = draw_view(c);
  if (!c.raster.is_valid) return;
  if (!report_pixel_command(c, GL_BITMAP_TOKEN) && image) {
    // A raster position that is meant to be whole may have been rounded to just below that.
    constexpr double slack = 1.0 / 1024;
    const dvec2 corner = glm::floor(dvec2(c.raster.window) - dvec2(origin) + slack);
    const Stretch stretch({{0, 0}, corner, {1, 1}}, {{0, 0}, image.layout.size},
                          writable_area(c, view));
    draw_bits(c, stretch.area(),
              stretch(unpack_area<std::uint8_t>(image, stretch.source_area(), Transfer())));
  }
  c.raster.window += vec4(step, 0, 0);
}

}  // namespace

GL_ENTRY(glDrawPixels,
         [](Context& c, GLsizei width, GLsizei height, GLenum format, GLenum type, const void* in) {
           if (is_integer_format(format)) return listed_error(c, GL_INVALID_OPERATION);
           listed_with_image(c, {{width, height, 1}, format, type, in}, draw_pixels);
         })
GL_LISTED(glCopyPixels, copy_pixels)
GL_ENTRY(glBitmap, [](Context& c, GLsizei width, GLsizei height, GLfloat x, GLfloat y, GLfloat dx,
                      GLfloat dy, const GLubyte* bits) {
  listed_with_image(c, {{width, height, 1}, GL_COLOR_INDEX, GL_BITMAP, bits},
                    [=](Context& later, const SourceImage& image) {
                      draw_bitmap(later, image, {x, y}, {dx, dy});
                    });
})

}  // namespace rc::gl
