// The commands that take and give compressed images (sections 3.8.5 and 6.1.4).
#include <algorithm>
#include <vector>

#include "gl_driver/pixels/image_arguments.h"
#include "gl_driver/state/tables.h"
#include "gl_driver/textures/compression/compression.h"
#include "gl_driver/textures/images.h"

namespace rc::gl {
namespace {

ImageArguments block_arguments(GLsizei bytes, const void* blocks) {
  return {.size = {bytes, 1, 1}, .pointer = blocks, .is_compressed = true};
}

InternalFormat compressed_format_named(const Context& c, GLenum name) {
  const InternalFormat format = internal_format_named(c, name);
  require(format.is_compressed(), GL_INVALID_ENUM, "there is no such compressed format");
  return format;
}

TexelSource texels_from_blocks(const InternalFormat& format, ivec3 size, const SourceImage& image) {
  require(std::min({size.x, size.y, size.z}) >= 0 &&
              static_cast<std::size_t>(image.layout.size.x) == compressed_bytes(format, size),
          GL_INVALID_VALUE, "the number of bytes does not fit the size");
  TexelSource source{.kind = PixelKind::color, .size = size, .is_compressed = true};
  if (!image) return source;
  source.write = [&image](ImageStore& to, const Rect& area, ivec3 at) {
    const std::size_t bytes = compressed_bytes(to.format, {area.size, 1});
    write_blocks(to, area, {reinterpret_cast<const char*>(image.bytes) + at.z * bytes, bytes});
  };
  return source;
}

void compressed_image(Context& c, int dimensions, GLenum target_name, GLint level, GLenum name,
                      ivec3 size, GLint border, const ImageArguments& arguments) {
  if (is_proxy_target(target_name)) {
    require_outside_begin_end(c);
    const ImageTarget proxy = ImageTarget::of_pixels(c, target_name, dimensions);
    return define_image(c, proxy, level, {name, compressed_format_named(c, name)}, border,
                        {.kind = PixelKind::color, .size = size, .is_compressed = true});
  }
  listed_with_image(c, arguments, [=](Context& later, const SourceImage& blocks) {
    const ImageTarget target = ImageTarget::real(later, target_name, dimensions);
    TextureImage image{name, compressed_format_named(later, name)};
    set_size(later, target, level, size, border, image);  // whose errors come first
    define_image(later, target, level, image, border,
                 texels_from_blocks(image.format, size, blocks));
  });
}

void compressed_sub_image(Context& c, int dimensions, GLenum target_name, GLint level, ivec3 offset,
                          ivec3 size, GLenum name, const ImageArguments& arguments) {
  listed_with_image(c, arguments, [=](Context& later, const SourceImage& blocks) {
    const ImageTarget target = ImageTarget::real(later, target_name, dimensions);
    const InternalFormat format = compressed_format_named(later, name);
    target.check_level(level);
    require(target.object(later).image(target.face, level).format_name == name,
            GL_INVALID_OPERATION, "the image has another format");
    change_image(later, target, level, offset, texels_from_blocks(format, size, blocks));
  });
}

void get_compressed_image(Context& c, GLenum target_name, GLint level, void* out) {
  const ImageTarget target =
      ImageTarget::real(c, target_name, ImageTarget(target_name).dimensions());
  target.check_level(level);
  TextureObject& texture = target.object(c);
  const std::scoped_lock lock(texture.mutex);
  const TextureImage& image = texture.image(target.face, level);
  require(image.format.is_compressed(), GL_INVALID_OPERATION, "the image is not compressed");
  const std::size_t bytes = compressed_bytes(image.format, {ivec2(image.size), 1});
  auto* to = reinterpret_cast<char*>(pack_destination(c, out, bytes * image.slices.size()));
  for (std::size_t z = 0; to != nullptr && z < image.slices.size(); ++z, to += bytes) {
    std::fill(to + image.slices[z]->blocks.copy(to, bytes), to + bytes, 0);
  }
}

// A desktop lists only those that are for general use, and ES all that it has.
std::vector<GLenum> listed_formats(const Context& c) {
  std::vector<GLenum> names;
  const auto add = [&](GLenum first, GLenum last) {
    for (GLenum name = first; name <= last; ++name) {
      const InternalFormat format = internal_format_named(c, name);
      const bool is_special = format.is_srgb() || format.compression == Compression::rgtc ||
                              name == GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
      if (format.is_compressed() && (c.api.is_es() || !is_special)) names.push_back(name);
    }
  };
  add(GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT);
  add(GL_COMPRESSED_RED_RGTC1, GL_COMPRESSED_SIGNED_RG_RGTC2);
  add(GL_COMPRESSED_R11_EAC, GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC);
  return names;
}

}  // namespace

StateTables compression_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_NUM_COMPRESSED_TEXTURE_FORMATS, listed_formats(c).size()),
      GL_VARIABLE(GL_COMPRESSED_TEXTURE_FORMATS, listed_formats(c))};
  static constexpr std::array extensions{
      Extensions{apis::desktop, "GL_ARB_texture_compression_rgtc"},
      Extensions{apis::desktop | apis::es3, "GL_EXT_texture_compression_rgtc"},
      Extensions{apis::all, "GL_EXT_texture_compression_s3tc"}};
  return {.variables = variables, .extensions = extensions};
}

GL_ENTRY(glCompressedTexImage1D, [](Context& c, GLenum target, GLint level, GLenum format,
                                    GLsizei w, GLint border, GLsizei bytes, const void* in) {
  compressed_image(c, 1, target, level, format, {w, 1, 1}, border, block_arguments(bytes, in));
})
GL_ENTRY(glCompressedTexImage2D, [](Context& c, GLenum target, GLint level, GLenum format,
                                    GLsizei w, GLsizei h, GLint border, GLsizei bytes,
                                    const void* in) {
  compressed_image(c, 2, target, level, format, {w, h, 1}, border, block_arguments(bytes, in));
})
GL_ENTRY(glCompressedTexImage3D, [](Context& c, GLenum target, GLint level, GLenum format,
                                    GLsizei w, GLsizei h, GLsizei d, GLint border, GLsizei bytes,
                                    const void* in) {
  compressed_image(c, 3, target, level, format, {w, h, d}, border, block_arguments(bytes, in));
})
GL_ENTRY(glCompressedTexSubImage1D, [](Context& c, GLenum target, GLint level, GLint x, GLsizei w,
                                       GLenum format, GLsizei bytes, const void* in) {
  compressed_sub_image(c, 1, target, level, {x, 0, 0}, {w, 1, 1}, format,
                       block_arguments(bytes, in));
})
GL_ENTRY(glCompressedTexSubImage2D,
         [](Context& c, GLenum target, GLint level, GLint x, GLint y, GLsizei w, GLsizei h,
            GLenum format, GLsizei bytes, const void* in) {
           compressed_sub_image(c, 2, target, level, {x, y, 0}, {w, h, 1}, format,
                                block_arguments(bytes, in));
         })
GL_ENTRY(glCompressedTexSubImage3D,
         [](Context& c, GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei w, GLsizei h,
            GLsizei d, GLenum format, GLsizei bytes, const void* in) {
           compressed_sub_image(c, 3, target, level, {x, y, z}, {w, h, d}, format,
                                block_arguments(bytes, in));
         })
GL_UNLISTED(glGetCompressedTexImage, get_compressed_image)

}  // namespace rc::gl
