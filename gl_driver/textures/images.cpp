#include "gl_driver/textures/images.h"

#include <algorithm>

#include "gl_driver/textures/compression/compression.h"
#include "gl_driver/textures/mipmaps.h"

namespace rc::gl {
namespace {

constexpr std::int64_t most_words = std::int64_t{limits::texture_side} * limits::texture_side;

// Depth goes with or without stencil, and everything else is colour.
void check_source(const InternalFormat& format, const TexelSource& source) {
  require(format.has_depth() == (source.kind >= PixelKind::depth) &&
              format.is_integer() == source.is_integer,
          GL_INVALID_OPERATION, "the pixels do not fit the texture's format");
  require(source.kind != PixelKind::stencil, GL_INVALID_ENUM,
          "a texture cannot take stencil alone");
  require(source.is_compressed || !format.is_compressed() || can_compress(format),
          GL_INVALID_OPERATION, "a texture of this format takes only compressed images");
}

void check_target(const InternalFormat& format, TextureTarget target) {
  using enum TextureTarget;
  require(!format.has_depth() || target != texture_3d, GL_INVALID_OPERATION,
          "a 3D texture cannot have depths");
  require(
      !format.is_compressed() || target == texture_2d || target == cube_map || target == array_2d,
      target == texture_3d ? GL_INVALID_OPERATION : GL_INVALID_ENUM,
      "a texture of this target cannot be compressed");
}

// Calls visit(z, area, write) for each slice. `offset` counts from the border.
template <class Visit>
void for_each_written_slice(const ImageTarget& target, ivec3 offset, const TexelSource& source,
                            const Visit& visit) {
  const ivec3 size = target.reordered(source.size);
  const Rect area{offset, size};
  for (int z = 0; source.write && !area.empty() && z < size.z; ++z) {
    visit(offset.z + z, area, [&](ImageStore& slice) {
      source.write(slice, area, target.reordered({0, 0, z}));
      if (slice.format.is_compressed() && !source.is_compressed) compress(slice, area);
    });
  }
}

void finish_change(Context& c, TextureObject& texture, int face, int level) {
  if (texture.parameters.generates_mipmaps && level == texture.base_level() &&
      has_mipmaps(texture.target) && can_generate_mipmaps(texture.image(face, level).format)) {
    generate_mipmaps(c, texture, face);
  }
  c.changed(stale::textures | stale::target);
}

}  // namespace

PixelKind pixel_kind_of(const InternalFormat& format) {
  if (!format.has_depth()) return PixelKind::color;
  return format.has_stencil() ? PixelKind::depth_stencil : PixelKind::depth;
}

bool set_size(const Context& c, const ImageTarget& target, GLint level, ivec3 size, GLint border,
              TextureImage& image) {
  target.check_level(level);
  check_target(image.format, target.target);
  require(border == 0 || (border == 1 && has_mipmaps(target.target) && c.api.is_compatibility()),
          GL_INVALID_VALUE, "the texture cannot have that border");
  require(border == 0 || !image.format.is_compressed(), GL_INVALID_OPERATION,
          "a compressed image has no border");
  for (int axis = 0; axis < spatial_axes(target.target); ++axis) image.border[axis] = border;
  size = target.reordered(size);
  require(glm::all(glm::greaterThanEqual(size, 2 * image.border)), GL_INVALID_VALUE,
          "a size is negative");
  size = image.size = size - 2 * image.border;
  require(target.target != TextureTarget::cube_map || size.x == size.y, GL_INVALID_VALUE,
          "a cube map's faces must be square");

  const int longest = target.longest_side() >> level;
  const bool is_allowed = std::max(size.x, size.y) <= longest &&
                          size.z <= (is_array(target.target) ? max_array_layers : longest);
  const int words = layout_of(image.format.stored).words() * image.samples;
  const bool fits = is_allowed && std::int64_t{words} * size.x * size.y * size.z <= most_words;
  require(is_allowed || target.is_proxy, GL_INVALID_VALUE, "the image is too large");
  require(fits || target.is_proxy, GL_OUT_OF_MEMORY, "an image may take up to 1 GiB");
  return fits;
}

void define_image(Context& c, const ImageTarget& target, GLint level, TextureImage image,
                  GLint border, const TexelSource& source) {
  require(image.format.has_color() || image.format.has_depth(), GL_INVALID_VALUE,
          "there is no such internal format");
  check_source(image.format, source);
  const bool fits = set_size(c, target, level, source.size, border, image);
  TextureObject& texture = target.object(c);
  TextureImage& slot = texture.image(target.face, level);
  if (target.is_proxy) {
    slot = fits ? image : TextureImage{.format_name = 0};
    return;
  }
  require(texture.immutable_levels == 0, GL_INVALID_OPERATION, "the texture is immutable");

  image.allocate();
  if (!image.slices.empty()) {
    for_each_written_slice(
        target, ivec3(0), source,
        [&](int z, const Rect& /*area*/, const auto& write) { write(*image.slices[z]); });
  }
  const std::scoped_lock lock(texture.mutex);
  texture.drop_snapshot();
  slot = std::move(image);
  finish_change(c, texture, target.face, level);
}

void change_image(Context& c, const ImageTarget& target, GLint level, ivec3 offset,
                  const TexelSource& source) {
  target.check_level(level);
  TextureObject& texture = target.object(c);
  const std::scoped_lock lock(texture.mutex);
  const TextureImage& image = texture.image(target.face, level);
  require(image.is_defined(), GL_INVALID_OPERATION, "the level has no image");
  check_source(image.format, source);
  offset = target.reordered(offset);
  const ivec3 size = target.reordered(source.size);
  for (int axis = 0; axis < 3; ++axis) {
    require(size[axis] >= 0 && offset[axis] >= -image.border[axis] &&
                offset[axis] <= image.size[axis] + image.border[axis] - size[axis],
            GL_INVALID_VALUE, "the area is not inside the image");
  }
  for (int axis = 0; image.format.is_compressed() && axis < 2; ++axis) {
    require(offset[axis] % 4 == 0 &&
                (size[axis] % 4 == 0 || offset[axis] + size[axis] == image.size[axis]),
            GL_INVALID_OPERATION, "the area is not made of whole blocks");
  }
  if (image.slices.empty()) return;
  for_each_written_slice(target, offset + image.border, source,
                         [&](int z, const Rect& area, const auto& write) {
                           texture.change(c, target.face, level, z, area, write);
                         });
  finish_change(c, texture, target.face, level);
}

}  // namespace rc::gl
