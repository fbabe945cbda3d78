// Textures that get their memory without pixels: immutable, multisample and buffer textures.
#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/framebuffers/framebuffer_object.h"
#include "gl_driver/state/tables.h"
#include "gl_driver/textures/images.h"

namespace rc::gl {
namespace {

// ARB_texture_storage.
void tex_storage(Context& c, int dimensions, GLenum target_name, GLsizei levels, GLenum format_name,
                 ivec3 size) {
  require(target_name - GL_TEXTURE_CUBE_MAP_POSITIVE_X >= 6, GL_INVALID_ENUM,
          "a face has no storage of its own");
  const ImageTarget target = ImageTarget::of_pixels(
      c, target_name == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target_name,
      dimensions);
  TextureImage image{format_name, internal_format_named(c, format_name)};
  require(is_sized(format_name) && (image.format.has_color() || image.format.has_depth()),
          GL_INVALID_ENUM, "there is no such sized format");
  require(std::min({size.x, size.y, size.z, levels}) >= 1, GL_INVALID_VALUE,
          "the sizes and the levels must be at least 1");
  const bool fits = set_size(c, target, 0, size, 0, image);
  const int longest =
      std::max({image.size.x, image.size.y, is_array(target.target) ? 1 : image.size.z});
  require(
      levels <=
          (has_mipmaps(target.target) ? static_cast<int>(std::bit_width<unsigned>(longest)) : 1),
      GL_INVALID_OPERATION, "there are too many levels for the size");
  TextureObject& texture = target.object(c);
  require(target.is_proxy || (texture.name != 0 && texture.immutable_levels == 0),
          GL_INVALID_OPERATION, "the texture is the default one, or immutable");

  const std::scoped_lock lock(texture.mutex);
  texture.drop_snapshot();
  c.changed(stale::textures | stale::target);
  for (int level = 0; level < max_texture_levels; ++level) {
    for (int face = 0; face < texture.face_count(); ++face) {
      TextureImage fresh = fits && level < levels ? image : TextureImage();
      if (!target.is_proxy) fresh.allocate();
      texture.image(face, level) = std::move(fresh);
    }
    image.size = next_level_size(target.target, image.size);
  }
  if (!target.is_proxy) texture.immutable_levels = levels;
}

void tex_image_multisample(Context& c, int dimensions, GLenum target_name, GLsizei samples,
                           GLenum format_name, ivec3 size, GLboolean has_fixed_locations) {
  const ImageTarget target(existing(c.api, target_name));
  require(is_multisample(target.target) && target.dimensions() == dimensions, GL_INVALID_ENUM,
          "the command is not for that target");
  require(samples >= 1, GL_INVALID_VALUE, "there must be a sample");
  const InternalFormat format = internal_format_named(c, format_name);
  require(is_renderable(c, format_name) && format.base != GL_STENCIL_INDEX, GL_INVALID_ENUM,
          "the format cannot be drawn into");
  require(samples <= max_samples || target.is_proxy, GL_INVALID_OPERATION,
          "there may be up to 4 samples");
  if (samples > max_samples) {
    target.object(c).image(0, 0) = {.format_name = 0};
    return;
  }
  define_image(c, target, 0,
               {.format_name = format_name,
                .format = format,
                .samples = max_samples,
                .has_fixed_sample_locations = has_fixed_locations != GL_FALSE},
               0, {pixel_kind_of(format), size, format.is_integer()});
}

// Table 3.21 has the formats whose channels are whole bytes, as stored, but for RGB and signed
// fractions.
bool suits_buffer(GLenum name, const InternalFormat& format) {
  const FormatLayout& layout = layout_of(format.stored);
  const bool is_rounded_up = is_one_of(
      name, {GL_RGBA2, GL_RGBA4, GL_RGB5_A1, GL_RGBA12, GL_ALPHA4, GL_ALPHA12, GL_LUMINANCE4,
             GL_LUMINANCE12, GL_INTENSITY4, GL_INTENSITY12, GL_LUMINANCE4_ALPHA4,
             GL_LUMINANCE6_ALPHA2, GL_LUMINANCE12_ALPHA4, GL_LUMINANCE12_ALPHA12});
  return is_sized(name) && !is_rounded_up && format.has_color() && format.base != GL_RGB &&
         !format.is_compressed() && !format.is_srgb() && layout.type != ChannelType::snorm &&
         layout.bits[0] % 8 == 0;
}

void tex_buffer(Context& c, GLenum target, GLenum format_name, GLuint name) {
  TextureObject& texture = bound_texture(c, one_of(target, {GL_TEXTURE_BUFFER}));
  require(suits_buffer(format_name, internal_format_named(c, format_name)), GL_INVALID_ENUM,
          "a buffer texture cannot have that format");
  BufferHandle buffer = c.shared->buffers.find(name);
  require(buffer || name == 0, GL_INVALID_OPERATION, "there is no such buffer");
  const std::scoped_lock lock(texture.mutex);
  texture.drop_snapshot();
  texture.texel_buffer = {std::move(buffer), format_name};
  c.changed(stale::textures);
}

// ARB_invalidate_subdata. Keeping the texels costs nothing, so only the arguments are checked.
void invalidate(Context& c, GLuint name, GLint level, ivec3 offset = ivec3(0),
                ivec3 size = ivec3(0)) {
  const auto texture = c.shared->textures.find(name);
  require(texture != nullptr, GL_INVALID_VALUE, "there is no such texture");
  const bool is_cube_map = texture->target == TextureTarget::cube_map;
  const ImageTarget target(is_cube_map ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : to_gl(texture->target));
  target.check_level(level);
  const TextureImage& image = texture->image(0, level);
  const ivec3 border = target.reordered(image.border);
  ivec3 whole = target.reordered(image.size);
  if (is_cube_map) whole.z = 6;
  if (target.target == TextureTarget::buffer) whole = {texture->texel_buffer.texel_count(), 1, 1};
  for (int axis = 0; axis < 3; ++axis) {
    require(size[axis] >= 0 && offset[axis] >= -border[axis] &&
                offset[axis] <= whole[axis] + border[axis] - size[axis],
            GL_INVALID_VALUE, "the area is not inside the image");
  }
}

int element_count(const InternalFormat& format) {
  return static_cast<int>(std::ranges::count(format.kept_channels(), true));
}

}  // namespace

int TexelBuffer::texel_count() const {
  if (!buffer) return 0;
  const InternalFormat format = internal_format_named(format_name);
  const std::size_t bytes = element_count(format) * layout_of(format.stored).bits[0] / 8;
  return static_cast<int>(std::min<std::size_t>(buffer->bytes->size() / bytes, max_buffer_texels));
}

TexelsHandle TexelBuffer::texels() const {
  const int count = texel_count();
  if (count == 0) return nullptr;
  const InternalFormat format = internal_format_named(format_name);
  const FormatLayout& layout = layout_of(format.stored);
  auto image = std::make_shared<PackedImage>(PackedImage{format.stored, {count, 1}});
  image->words.resize(image->first_word(count, 0));

  const std::size_t element = layout.bits[0] / 8, texel = 4 * layout.words();
  const std::byte* in = buffer->bytes->data();
  auto* out = reinterpret_cast<std::byte*>(image->words.data());
  if (element_count(format) * element == texel) {
    std::memcpy(out, in, count * texel);
  } else {
    std::ranges::fill(image->words, 0);
    const std::array<bool, 4> kept = format.kept_channels();
    for (int i = 0; i < count; ++i, out += texel) {
      for (int c = 0; c < 4; ++c) {
        if (kept[c]) std::memcpy(out + c * element, std::exchange(in, in + element), element);
      }
    }
  }
  return std::make_shared<const Texels>(std::vector<Texels::Level>{{std::move(image)}},
                                        format.stored);
}

TexelBuffer texel_buffer_of(Context& c) {
  TexelBuffer texels = bound_texture(c, GL_TEXTURE_BUFFER).texel_buffer;
  if (texels.format_name == GL_NONE) texels.format_name = c.api.is_core() ? GL_R8 : GL_LUMINANCE8;
  return texels;
}

StateTables storage_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_MAX_COLOR_TEXTURE_SAMPLES, max_samples),
      GL_VARIABLE(GL_MAX_DEPTH_TEXTURE_SAMPLES, max_samples),
      GL_VARIABLE(GL_MAX_TEXTURE_BUFFER_SIZE, max_buffer_texels),
      GL_VARIABLE(GL_TEXTURE_BUFFER_DATA_STORE_BINDING, name_of(texel_buffer_of(c).buffer)),
      GL_VARIABLE(GL_TEXTURE_BUFFER_FORMAT_ARB, texel_buffer_of(c).format_name)};
  static constexpr std::array extensions{
      Extensions{apis::desktop,
                 "GL_ARB_internalformat_query GL_ARB_texture_buffer_object "
                 "GL_ARB_texture_multisample GL_ARB_texture_storage"}};
  return {.variables = variables, .extensions = extensions};
}

GL_UNLISTED(glTexStorage1D,
            [](Context& c, GLenum target, GLsizei levels, GLenum format, GLsizei w) {
              tex_storage(c, 1, target, levels, format, {w, 1, 1});
            })
GL_UNLISTED(glTexStorage2D,
            [](Context& c, GLenum target, GLsizei levels, GLenum format, GLsizei w, GLsizei h) {
              tex_storage(c, 2, target, levels, format, {w, h, 1});
            })
GL_UNLISTED(glTexStorage3D, [](Context& c, GLenum target, GLsizei levels, GLenum format, GLsizei w,
                               GLsizei h, GLsizei d) {
  tex_storage(c, 3, target, levels, format, {w, h, d});
})
GL_UNLISTED(glTexImage2DMultisample, [](Context& c, GLenum target, GLsizei samples, GLenum format,
                                        GLsizei w, GLsizei h, GLboolean is_fixed) {
  tex_image_multisample(c, 2, target, samples, format, {w, h, 1}, is_fixed);
})
GL_UNLISTED(glTexImage3DMultisample, [](Context& c, GLenum target, GLsizei samples, GLenum format,
                                        GLsizei w, GLsizei h, GLsizei d, GLboolean is_fixed) {
  tex_image_multisample(c, 3, target, samples, format, {w, h, d}, is_fixed);
})
GL_UNLISTED(glTexBuffer, tex_buffer)
GL_UNLISTED(glInvalidateTexImage,
            [](Context& c, GLuint name, GLint level) { invalidate(c, name, level); })
GL_UNLISTED(glInvalidateTexSubImage, [](Context& c, GLuint name, GLint level, GLint x, GLint y,
                                        GLint z, GLsizei w, GLsizei h, GLsizei d) {
  invalidate(c, name, level, {x, y, z}, {w, h, d});
})

}  // namespace rc::gl
