#include "gl_driver/glx/font.h"

#include <cstdint>
#include <vector>

#include "base/math.h"
#include "gl_driver/api/commands.h"
#include "gl_driver/glx/errors.h"

namespace rc::gl::glx {
namespace {

// A glyph that the font lacks has no size and no advance.
XCharStruct metrics_of(const XFontStruct& font, unsigned code) {
  const bool has_rows = font.max_byte1 > 0;
  const unsigned row = has_rows ? code >> 8 : 0;
  const unsigned column = has_rows ? code & 0xFF : code;
  if (row < font.min_byte1 || row > font.max_byte1 || column < font.min_char_or_byte2 ||
      column > font.max_char_or_byte2) {
    return {};
  }
  if (font.per_char == nullptr) return font.max_bounds;
  const unsigned columns = font.max_char_or_byte2 - font.min_char_or_byte2 + 1;
  return font.per_char[(row - font.min_byte1) * columns + column - font.min_char_or_byte2];
}

ivec2 size_of(const XCharStruct& glyph) {
  return glm::max(ivec2(glyph.rbearing - glyph.lbearing, glyph.ascent + glyph.descent), 0);
}

// The server draws it. Rows run from the bottom, in whole bytes, with the high bit first.
std::vector<std::uint8_t> bits_of(Display* display, Font font, unsigned code,
                                  const XCharStruct& glyph) {
  const ivec2 size = size_of(glyph);
  if (size.x == 0 || size.y == 0) return {};
  const Pixmap pixmap =
      XLIB(XCreatePixmap)(display, XLIB(XDefaultRootWindow)(display), size.x, size.y, 1);
  XGCValues values{.foreground = 0, .font = font};
  GC gc = XLIB(XCreateGC)(display, pixmap, GCForeground | GCFont, &values);
  XLIB(XFillRectangle)(display, pixmap, gc, 0, 0, size.x, size.y);
  XLIB(XSetForeground)(display, gc, 1);
  const XChar2b text{static_cast<unsigned char>(code >> 8), static_cast<unsigned char>(code)};
  XLIB(XDrawString16)(display, pixmap, gc, -glyph.lbearing, glyph.ascent, &text, 1);
  const auto destroy = [](XImage* image) { XDestroyImage(image); };
  const std::unique_ptr<XImage, decltype(destroy)> image(
      XLIB(XGetImage)(display, pixmap, 0, 0, size.x, size.y, 1, XYPixmap));
  XLIB(XFreeGC)(display, gc);
  XLIB(XFreePixmap)(display, pixmap);
  check(image != nullptr, BadAlloc);

  const std::size_t row_bytes = (size.x + 7) / 8;
  std::vector<std::uint8_t> bits(row_bytes * size.y);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const bool is_set = XGetPixel(image.get(), x, size.y - 1 - y) != 0;
      if (is_set) bits[y * row_bytes + x / 8] |= 0x80 >> (x % 8);
    }
  }
  return bits;
}

struct TightUnpacking {
  TightUnpacking() {
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
    using BindBuffer = PFNGLBINDBUFFERPROC;
    reinterpret_cast<BindBuffer>(find_command("glBindBuffer"))(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (const GLenum name :
         {GL_UNPACK_LSB_FIRST, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS}) {
      glPixelStorei(name, 0);
    }
  }
  ~TightUnpacking() { glPopClientAttrib(); }
};

}  // namespace

void make_glyph_lists(Display* display, Font font, int first, int count, int first_list) {
  const auto free_info = [](XFontStruct* info) { XLIB(XFreeFontInfo)(nullptr, info, 1); };
  const std::unique_ptr<XFontStruct, decltype(free_info)> info(XLIB(XQueryFont)(display, font));
  check(info != nullptr, BadFont);
  const TightUnpacking unpacking;
  for (int i = 0; i < count; ++i) {
    const unsigned code = static_cast<unsigned>(first) + i;
    const XCharStruct glyph = metrics_of(*info, code);
    const std::vector<std::uint8_t> bits = bits_of(display, font, code, glyph);
    const ivec2 size = size_of(glyph);
    const vec2 origin(-glyph.lbearing, glyph.descent);
    glNewList(static_cast<GLuint>(first_list) + i, GL_COMPILE);
    glBitmap(size.x, size.y, origin.x, origin.y, glyph.width, 0, bits.data());
    glEndList();
  }
}

}  // namespace rc::gl::glx
