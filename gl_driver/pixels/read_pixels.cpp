// Section 4.3.2.
#include "gl_driver/framebuffers/view.h"
#include "gl_driver/pixels/image_arguments.h"
#include "gl_driver/pixels/packing.h"

namespace rc::gl {

namespace {

void read_pixels(Context& c, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                 GLenum type, void* out) {
  const DestinationImage image = destination_image(c, {{width, height, 1}, format, type, out});
  const PixelKind kind = image.layout.encoding.format.kind;
  const FramebufferView view = view_to_read(c, kind);
  const Rect area = intersection({{x, y}, {width, height}}, view.area());
  if (!image || area.empty()) return;
  for_each_value_of(kind, [&]<class Value>(Value) {
    pack_area<Value>(settled(c, view.store<Value>()), area, Transfer(c.pixels), image,
                     {area.origin - ivec2(x, y), 0});
  });
}

}  // namespace

GL_UNLISTED(glReadPixels, read_pixels)

}  // namespace rc::gl
