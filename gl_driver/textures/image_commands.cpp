// The commands that move images into textures (sections 3.8.3 and 3.8.4).
#include "gl_driver/framebuffers/view.h"
#include "gl_driver/pixels/es_formats.h"
#include "gl_driver/pixels/image_arguments.h"
#include "gl_driver/pixels/packing.h"
#include "gl_driver/textures/images.h"

namespace rc::gl {
namespace {

template <class Value>
bool keeps(const InternalFormat& format) {
  return !std::is_same_v<Value, std::uint8_t> || format.has_stencil();
}

TexelSource texels_from(const Context& c, const SourceImage& image) {
  const PixelFormat& format = image.layout.encoding.format;
  TexelSource source{format.kind, image.layout.size, format.is_integer};
  if (!image) return source;
  source.write = [&c, &image](ImageStore& to, const Rect& area, ivec3 at) {
    const Transfer transfer(c.pixels);
    for_each_value_between(to.format, image.layout, transfer, [&]<class Value>(Value) {
      if (!keeps<Value>(to.format)) return;
      to.write_rows<Value>(area, [&](int y, std::span<Value> row) {
        unpack(image, at + ivec3(0, y, 0), transfer, row);
      });
    });
  };
  return source;
}

// Texels whose pixels are outside the framebuffer stay as they are.
TexelSource texels_from_framebuffer(Context& c, const InternalFormat& format, const Rect& pixels) {
  const PixelKind kind = pixel_kind_of(format);
  const FramebufferView view = view_to_read(c, kind);
  const InternalFormat colors =
      kind == PixelKind::color ? view.store<Rgba8>().format : InternalFormat();
  if (c.api.is_es() && format.base != GL_NONE) check_es_copying(colors, format);
  TexelSource source{kind, ivec3(pixels.size, 1), colors.is_integer()};
  source.write = [&c, kind, pixels, view, colors](ImageStore& to, const Rect& area, ivec3 at) {
    if (intersection(pixels, view.area()).empty()) return;
    const ivec2 first = pixels.origin + ivec2(at);
    const Rect inside = intersection({first, area.size}, view.area());
    for_each_value_of(kind, colors.has_bytes(), [&]<class Value>(Value) {
      LargeVector<Value> values = settled(c, view.store<Value>()).template read<Value>(inside);
      if (!colors.is_integer()) Transfer(c.pixels).apply(values);
      to.write({area.origin + inside.origin - first, inside.size}, values);
    });
  };
  return source;
}

ImageArguments texture_arguments(int dimensions, ivec3 size, GLenum format, GLenum type,
                                 const void* pixels) {
  return {size, format, type, pixels, dimensions, limits::texture_side + 2};
}

TextureImage image_for(const Context& c, GLenum name, const PixelEncoding& pixels) {
  if (c.api.is_es()) return {name, es_texture_format(c, name, pixels)};
  return {stored_format_name(name), internal_format_named(c, name)};
}

void tex_image(Context& c, GLenum target, GLint level, GLint format_name, GLint border,
               const ImageArguments& arguments) {
  const int dimensions = arguments.dimensions;
  if (is_proxy_target(target)) {
    require_outside_begin_end(c);
    const ImageTarget proxy = ImageTarget::of_pixels(c, target, dimensions);
    const PixelEncoding pixels(arguments.format, arguments.type);
    return define_image(c, proxy, level, image_for(c, format_name, pixels), border,
                        {pixels.format.kind, arguments.size, pixels.format.is_integer});
  }
  listed_with_image(c, arguments, [=](Context& later, const SourceImage& image) {
    const ImageTarget real = ImageTarget::real(later, target, dimensions);
    define_image(later, real, level, image_for(later, format_name, image.layout.encoding), border,
                 texels_from(later, image));
  });
}

const TextureImage& image_at(Context& c, const ImageTarget& target, GLint level) {
  target.check_level(level);
  return target.object(c).image(target.face, level);
}

void tex_sub_image(Context& c, GLenum target_name, GLint level, ivec3 offset,
                   const ImageArguments& arguments) {
  const int dimensions = arguments.dimensions;
  listed_with_image(c, arguments, [=](Context& later, const SourceImage& image) {
    const ImageTarget target = ImageTarget::real(later, target_name, dimensions);
    if (later.api.is_es()) {
      es_texture_format(later, image_at(later, target, level).format_name, image.layout.encoding);
    }
    change_image(later, target, level, offset, texels_from(later, image));
  });
}

void copy_tex_image(Context& c, int dimensions, GLenum target_name, GLint level, GLenum format_name,
                    GLint border, const Rect& source) {
  const ImageTarget target = ImageTarget::real(c, target_name, dimensions);
  const InternalFormat format = internal_format_named(c, format_name);
  require(format_name > 4 && (format.has_color() || format.has_depth()), GL_INVALID_ENUM,
          "there is no such internal format");
  define_image(c, target, level, {stored_format_name(format_name), format}, border,
               texels_from_framebuffer(c, format, source));
}

void copy_tex_sub_image(Context& c, int dimensions, GLenum target_name, GLint level, ivec3 offset,
                        const Rect& source) {
  const ImageTarget target = ImageTarget::real(c, target_name, dimensions);
  change_image(c, target, level, offset,
               texels_from_framebuffer(c, image_at(c, target, level).format, source));
}

}  // namespace

GL_ENTRY(glTexImage1D, [](Context& c, GLenum target, GLint level, GLint internal, GLsizei w,
                          GLint border, GLenum format, GLenum type, const void* in) {
  tex_image(c, target, level, internal, border, texture_arguments(1, {w, 1, 1}, format, type, in));
})
GL_ENTRY(glTexImage2D, [](Context& c, GLenum target, GLint level, GLint internal, GLsizei w,
                          GLsizei h, GLint border, GLenum format, GLenum type, const void* in) {
  tex_image(c, target, level, internal, border, texture_arguments(2, {w, h, 1}, format, type, in));
})
GL_ENTRY(glTexImage3D, [](Context& c, GLenum target, GLint level, GLint internal, GLsizei w,
                          GLsizei h, GLsizei d, GLint border, GLenum format, GLenum type,
                          const void* in) {
  tex_image(c, target, level, internal, border, texture_arguments(3, {w, h, d}, format, type, in));
})
GL_ENTRY(glTexSubImage1D, [](Context& c, GLenum target, GLint level, GLint x, GLsizei w,
                             GLenum format, GLenum type, const void* in) {
  tex_sub_image(c, target, level, {x, 0, 0}, texture_arguments(1, {w, 1, 1}, format, type, in));
})
GL_ENTRY(glTexSubImage2D, [](Context& c, GLenum target, GLint level, GLint x, GLint y, GLsizei w,
                             GLsizei h, GLenum format, GLenum type, const void* in) {
  tex_sub_image(c, target, level, {x, y, 0}, texture_arguments(2, {w, h, 1}, format, type, in));
})
GL_ENTRY(glTexSubImage3D, [](Context& c, GLenum target, GLint level, GLint x, GLint y, GLint z,
                             GLsizei w, GLsizei h, GLsizei d, GLenum format, GLenum type,
                             const void* in) {
  tex_sub_image(c, target, level, {x, y, z}, texture_arguments(3, {w, h, d}, format, type, in));
})
GL_ENTRY(glCopyTexImage1D, [](Context& c, GLenum target, GLint level, GLenum internal, GLint x,
                              GLint y, GLsizei w, GLint border) {
  listed<copy_tex_image>(c, 1, target, level, internal, border, Rect{{x, y}, {w, 1}});
})
GL_ENTRY(glCopyTexImage2D, [](Context& c, GLenum target, GLint level, GLenum internal, GLint x,
                              GLint y, GLsizei w, GLsizei h, GLint border) {
  listed<copy_tex_image>(c, 2, target, level, internal, border, Rect{{x, y}, {w, h}});
})
GL_ENTRY(glCopyTexSubImage1D,
         [](Context& c, GLenum target, GLint level, GLint s, GLint x, GLint y, GLsizei w) {
           listed<copy_tex_sub_image>(c, 1, target, level, ivec3(s, 0, 0), Rect{{x, y}, {w, 1}});
         })
GL_ENTRY(glCopyTexSubImage2D, [](Context& c, GLenum target, GLint level, GLint s, GLint t, GLint x,
                                 GLint y, GLsizei w, GLsizei h) {
  listed<copy_tex_sub_image>(c, 2, target, level, ivec3(s, t, 0), Rect{{x, y}, {w, h}});
})
GL_ENTRY(glCopyTexSubImage3D, [](Context& c, GLenum target, GLint level, GLint s, GLint t, GLint r,
                                 GLint x, GLint y, GLsizei w, GLsizei h) {
  listed<copy_tex_sub_image>(c, 3, target, level, ivec3(s, t, r), Rect{{x, y}, {w, h}});
})

}  // namespace rc::gl
