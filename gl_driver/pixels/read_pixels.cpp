// Section 4.3.2.
#include "gl_driver/framebuffers/clamping.h"
#include "gl_driver/framebuffers/view.h"
#include "gl_driver/pixels/es_formats.h"
#include "gl_driver/pixels/image_arguments.h"
#include "gl_driver/pixels/packing.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {

namespace {

void read_pixels(Context& c, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                 GLenum type, void* out) {
  const DestinationImage image = destination_image(c, {{width, height, 1}, format, type, out});
  const PixelEncoding& pixels = image.layout.encoding;
  const bool is_color = pixels.format.kind == PixelKind::color;
  require(is_color || !c.api.is_es(), GL_INVALID_ENUM, "OpenGL ES reads only colours");
  const FramebufferView view = view_to_read(c, pixels.format.kind);
  const InternalFormat colors = is_color ? view.store<Rgba8>().format : InternalFormat();
  require(colors.is_integer() == pixels.format.is_integer, GL_INVALID_OPERATION,
          "only one of the format and the read buffer is of integers");
  if (c.api.is_es()) check_es_reading(colors, pixels);

  const Rect area = intersection({{x, y}, {width, height}}, view.area());
  if (!image || area.empty()) return;
  const Transfer transfer(c.pixels, is_color && clamps_read_color(c, colors));
  for_each_value_between(colors, image.layout, transfer, [&]<class Value>(Value) {
    pack_area<Value>(settled(c, view.store<Value>()), area, transfer, image,
                     {area.origin - ivec2(x, y), 0});
  });
}

PixelEncoding encoding_to_read(Context& c) {
  const FramebufferView view = read_view(c);
  require(view.has(PixelKind::color), GL_INVALID_OPERATION, "there is no read buffer");
  return preferred_encoding(view.store<Rgba8>().format);
}

}  // namespace

StateTables reading_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_IMPLEMENTATION_COLOR_READ_FORMAT, encoding_to_read(c).format.name),
      GL_VARIABLE(GL_IMPLEMENTATION_COLOR_READ_TYPE, encoding_to_read(c).type.name)};
  return {.variables = variables};
}

GL_UNLISTED(glReadPixels, read_pixels)

}  // namespace rc::gl
