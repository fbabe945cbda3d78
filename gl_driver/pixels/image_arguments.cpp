#include "gl_driver/pixels/image_arguments.h"

#include <algorithm>

#include "gl_driver/buffers/buffer_objects.h"

namespace rc::gl {
namespace {

PixelLayout layout_of(const Context& c, const ImageArguments& arguments, const PixelStore& store) {
  const ivec3 size = arguments.size;
  require(std::max({size.x, size.y, size.z}) <= arguments.longest_side, GL_INVALID_VALUE,
          "the image is too large");
  if (arguments.is_compressed) return {{GL_RED, GL_UNSIGNED_BYTE}, {}, size};
  return {{existing(c.api, arguments.format), existing(c.api, arguments.type)},
          store,
          size,
          arguments.dimensions};
}

// ARB_pixel_buffer_object wants an offset to be a whole number of elements.
void check_offset(const void* pointer, const void* address, const PixelLayout& layout) {
  const int element = std::min(layout.encoding.type.bytes, 4);
  require(address == pointer || layout.empty() ||
              reinterpret_cast<std::uintptr_t>(pointer) % element == 0,
          GL_INVALID_OPERATION);
}

}  // namespace

SourceImage source_image(Context& c, const ImageArguments& arguments) {
  const PixelLayout layout = layout_of(c, arguments, c.pixels.unpack);
  const std::byte* bytes = unpack_source(c, arguments.pointer, layout.extent());
  check_offset(arguments.pointer, bytes, layout);
  return {layout, reinterpret_cast<const std::uint8_t*>(bytes)};
}

DestinationImage destination_image(Context& c, const ImageArguments& arguments) {
  const PixelLayout layout = layout_of(c, arguments, c.pixels.pack);
  std::byte* bytes = pack_destination(c, const_cast<void*>(arguments.pointer), layout.extent());
  check_offset(arguments.pointer, bytes, layout);
  return {layout, reinterpret_cast<std::uint8_t*>(bytes)};
}

}  // namespace rc::gl
