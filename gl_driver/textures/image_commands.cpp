// The commands that move images into and out of textures (sections 3.8.1 to 3.8.3, and 6.1.4).
#include "gl_driver/framebuffers/view.h"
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
  const PixelKind kind = image.layout.encoding.format.kind;
  if (!image) return {kind, image.layout.size};
  return {kind, image.layout.size, [&c, &image, kind](ImageStore& to, const Rect& area, ivec3 at) {
            const Transfer transfer(c.pixels);
            for_each_value_of(kind, [&]<class Value>(Value) {
              if (!keeps<Value>(to.format)) return;
              to.write_rows<Value>(area, [&](int y, std::span<Value> row) {
                unpack(image, at + ivec3(0, y, 0), transfer, row);
              });
            });
          }};
}

// Texels whose pixels are outside the framebuffer stay as they are.
TexelSource texels_from_framebuffer(Context& c, PixelKind kind, const Rect& source) {
  return {
      kind, ivec3(source.size, 1),
      [&c, kind, source, view = view_to_read(c, kind)](ImageStore& to, const Rect& area, ivec3 at) {
        if (intersection(source, view.area()).empty()) return;
        const ivec2 first = source.origin + ivec2(at);
        const Rect inside = intersection({first, area.size}, view.area());
        for_each_value_of(kind, [&]<class Value>(Value) {
          to.write({area.origin + inside.origin - first, inside.size},
                   read_transferred<Value>(c, view, inside));
        });
      }};
}

ImageArguments texture_arguments(int dimensions, ivec3 size, GLenum format, GLenum type,
                                 const void* pixels) {
  const int side = dimensions == 3 ? max_3d_texture_side : limits::texture_side;
  return {size, format, type, pixels, dimensions, side + 2};
}

void tex_image(Context& c, GLenum target, GLint level, GLint format_name, GLint border,
               const ImageArguments& arguments) {
  const int dimensions = arguments.dimensions;
  if (is_proxy_target(target)) {
    require_outside_begin_end(c);
    const ImageTarget proxy(target);
    require(proxy.dimensions() == dimensions, GL_INVALID_ENUM);
    const PixelEncoding encoding(arguments.format, arguments.type);
    return define_image(c, proxy, level, format_name, border,
                        {encoding.format.kind, arguments.size});
  }
  listed_with_image(c, arguments, [=](Context& later, const SourceImage& image) {
    define_image(later, ImageTarget::real(target, dimensions), level, format_name, border,
                 texels_from(later, image));
  });
}

void tex_sub_image(Context& c, GLenum target, GLint level, ivec3 offset,
                   const ImageArguments& arguments) {
  const int dimensions = arguments.dimensions;
  listed_with_image(c, arguments, [=](Context& later, const SourceImage& image) {
    change_image(later, ImageTarget::real(target, dimensions), level, offset,
                 texels_from(later, image));
  });
}

void copy_tex_image(Context& c, int dimensions, GLenum target_name, GLint level, GLenum format_name,
                    GLint border, const Rect& source) {
  const ImageTarget target = ImageTarget::real(target_name, dimensions);
  const InternalFormat format = internal_format_named(format_name);
  require(format_name > 4 && (format.has_color() || format.has_depth()), GL_INVALID_ENUM);
  define_image(c, target, level, format_name, border,
               texels_from_framebuffer(c, pixel_kind_of(format), source));
}

void copy_tex_sub_image(Context& c, int dimensions, GLenum target_name, GLint level, ivec3 offset,
                        const Rect& source) {
  const ImageTarget target = ImageTarget::real(target_name, dimensions);
  target.check_level(level);
  const PixelKind kind = pixel_kind_of(target.object(c).image(target.face, level).format);
  change_image(c, target, level, offset, texels_from_framebuffer(c, kind, source));
}

// The border's texels were not kept, so their places are left as they are.
void get_tex_image(Context& c, GLenum target_name, GLint level, GLenum format, GLenum type,
                   void* out) {
  const ImageTarget target(target_name);
  require(!target.is_proxy, GL_INVALID_ENUM);
  target.check_level(level);
  const PixelKind kind = PixelEncoding(format, type).format.kind;
  require(kind != PixelKind::color_index && kind != PixelKind::stencil, GL_INVALID_ENUM);
  TextureObject& texture = target.object(c);
  const std::scoped_lock lock(texture.mutex);
  const TextureImage& image = texture.image(target.face, level);
  if (!image.is_defined()) return;
  require(
      kind == pixel_kind_of(image.format) || (kind == PixelKind::depth && image.format.has_depth()),
      GL_INVALID_OPERATION);

  const DestinationImage to =
      destination_image(c, {image.size_with_border(), format, type, out, target.dimensions()});
  for (int z = 0; to && z < std::ssize(image.slices); ++z) {
    ImageStore& slice = settled(c, *image.slices[z]);
    const ivec3 at = image.border + ivec3(0, 0, z);
    if (format == GL_LUMINANCE || format == GL_LUMINANCE_ALPHA) {
      // A texture's luminance is its red alone.
      slice.read_rows<Rgba8>(slice.area(), [&](int y, std::span<Rgba8> row) {
        for (Rgba8& color : row) color.g = color.b = 0;
        pack(row, Transfer(), to, at + ivec3(0, y, 0));
      });
    } else {
      for_each_value_of(kind, [&]<class Value>(Value) {
        pack_area<Value>(slice, slice.area(), Transfer(), to, at);
      });
    }
  }
}

// There is no specific compressed format, and the generic ones are not allowed here.
void refuse_compressed_format(Context& /*c*/) { fail(GL_INVALID_ENUM); }

constexpr auto compressed_image = [](Context& c, auto... /*arguments*/) {
  listed<refuse_compressed_format>(c);
};

void get_compressed_tex_image(Context& /*c*/, GLenum target_name, GLint level, void* /*out*/) {
  const ImageTarget target(target_name);
  require(!target.is_proxy, GL_INVALID_ENUM);
  target.check_level(level);
  fail(GL_INVALID_OPERATION);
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
GL_UNLISTED(glGetTexImage, get_tex_image)
GL_ENTRY(glCompressedTexImage1D, compressed_image)
GL_ENTRY(glCompressedTexImage2D, compressed_image)
GL_ENTRY(glCompressedTexImage3D, compressed_image)
GL_ENTRY(glCompressedTexSubImage1D, compressed_image)
GL_ENTRY(glCompressedTexSubImage2D, compressed_image)
GL_ENTRY(glCompressedTexSubImage3D, compressed_image)
GL_UNLISTED(glGetCompressedTexImage, get_compressed_tex_image)

}  // namespace rc::gl
