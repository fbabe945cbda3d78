// From a command's size, format, type and pointer to an image, in memory or in a buffer object.
#pragma once

#include <limits>

#include "gl_driver/api/entry.h"
#include "gl_driver/pixels/layout.h"

namespace rc::gl {

struct ImageArguments {
  ivec3 size;
  GLenum format;
  GLenum type;
  const void* pointer;
  int dimensions = 2;
  int longest_side = std::numeric_limits<int>::max();  // more is an error, and nothing is read
  bool is_compressed = false;  // then it is a row of bytes, whatever glPixelStore says
};

SourceImage source_image(Context& c, const ImageArguments& arguments);
DestinationImage destination_image(Context& c, const ImageArguments& arguments);

// As listed(), for command(c, image). A display list keeps the pixels, or else their error.
template <class Function>
void listed_with_image(Context& c, const ImageArguments& arguments, Function command) {
  if (c.lists.is_compiling()) {
    try {
      record(c, [command, image = source_image(c, arguments).kept()](Context& later) {
        require_outside_begin_end(later);
        command(later, image);
      });
    } catch (const GlError& error) {
      record(c, [error](Context&) { fail(error.code); });
    }
    if (!c.lists.also_executes) return;
  }
  require_outside_begin_end(c);
  command(c, source_image(c, arguments));
}

}  // namespace rc::gl
