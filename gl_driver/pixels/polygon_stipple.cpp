// The polygon stipple, which comes and goes as a bitmap (section 3.5.2).
#include "gl_driver/pixels/image_arguments.h"
#include "gl_driver/pixels/packing.h"

namespace rc::gl {
namespace {

ImageArguments stipple_at(const void* pointer) {
  return {{32, 32, 1}, GL_COLOR_INDEX, GL_BITMAP, pointer};
}

void set_polygon_stipple(Context& c, const SourceImage& image) {
  if (!image) return;
  PolygonStipple stipple{};
  std::array<std::uint8_t, 32> row;
  for (int y = 0; y < 32; ++y) {
    unpack(image, {0, y, 0}, Transfer(), row);
    for (int x = 0; x < 32; ++x) stipple[y] |= std::uint32_t{row[x]} << x;
  }
  c.polygon_stipple = std::make_shared<const PolygonStipple>(stipple);
  c.changed(stale::state);
}

void get_polygon_stipple(Context& c, GLubyte* mask) {
  const DestinationImage image = destination_image(c, stipple_at(mask));
  const auto& stipple = c.polygon_stipple;
  std::array<std::uint8_t, 32> row;
  for (int y = 0; image && y < 32; ++y) {
    for (int x = 0; x < 32; ++x) row[x] = stipple ? (*stipple)[y] >> x & 1 : 1;
    pack(row, Transfer(), image, {0, y, 0});
  }
}

}  // namespace

GL_ENTRY(glPolygonStipple, [](Context& c, const GLubyte* mask) {
  listed_with_image(c, stipple_at(mask), set_polygon_stipple);
})
GL_UNLISTED(glGetPolygonStipple, get_polygon_stipple)

}  // namespace rc::gl
