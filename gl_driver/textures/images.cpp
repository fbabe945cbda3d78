#include "gl_driver/textures/images.h"

#include <algorithm>

#include "gl_driver/textures/mipmaps.h"

namespace rc::gl {
namespace {

constexpr std::int64_t most_texels = std::int64_t{limits::texture_side} * limits::texture_side;

// Depth goes with or without stencil, and everything else is colour.
void check_kind(const InternalFormat& format, PixelKind kind) {
  require(format.has_depth() == (kind >= PixelKind::depth), GL_INVALID_OPERATION);
  require(kind != PixelKind::stencil, GL_INVALID_ENUM);
}

// Calls visit(z, area, write) for each slice, leaving out what falls on the border.
template <class Visit>
void for_each_written_slice(const TextureImage& image, ivec3 offset, const TexelSource& source,
                            const Visit& visit) {
  const Rect area = intersection({offset, source.size}, {{0, 0}, image.size});
  if (!source.write || area.empty()) return;
  for (int z = std::max(offset.z, 0); z < std::min(offset.z + source.size.z, image.size.z); ++z) {
    visit(z, area,
          [&](ImageStore& slice) { source.write(slice, area, ivec3(area.origin, z) - offset); });
  }
}

void finish_change(Context& c, TextureObject& texture, int face, int level) {
  if (texture.parameters.generates_mipmaps && level == texture.parameters.base_level &&
      texture.target != TextureTarget::rectangle) {
    generate_mipmaps(c, texture, face);
  }
  c.changed(stale::textures | stale::target);
}

}  // namespace

PixelKind pixel_kind_of(const InternalFormat& format) {
  if (!format.has_depth()) return PixelKind::color;
  return format.has_stencil() ? PixelKind::depth_stencil : PixelKind::depth;
}

void define_image(Context& c, const ImageTarget& target, GLint level, GLenum format_name,
                  GLint border, const TexelSource& source) {
  target.check_level(level);
  TextureImage image{stored_format_name(format_name), internal_format_named(format_name)};
  require(image.format.has_color() || image.format.has_depth(), GL_INVALID_VALUE);
  check_kind(image.format, source.kind);
  require(!image.format.has_depth() || target.dimensions() < 3, GL_INVALID_OPERATION);
  require(border == 0 || (border == 1 && target.target != TextureTarget::rectangle),
          GL_INVALID_VALUE);
  for (int axis = 0; axis < 3; ++axis) {
    image.border[axis] = axis < target.dimensions() ? border : 0;
    require(source.size[axis] >= 2 * image.border[axis], GL_INVALID_VALUE);
  }
  const ivec3 size = image.size = source.size - 2 * image.border;
  require(target.target != TextureTarget::cube_map || size.x == size.y, GL_INVALID_VALUE);

  const bool is_allowed = std::max({size.x, size.y, size.z}) <= target.longest_side() >> level;
  const bool fits = is_allowed && std::int64_t{size.x} * size.y * size.z <= most_texels;
  TextureObject& texture = target.object(c);
  TextureImage& slot = texture.image(target.face, level);
  if (target.is_proxy) {
    slot = fits ? image : TextureImage{.format_name = 0};
    return;
  }
  require(is_allowed, GL_INVALID_VALUE);
  require(fits, GL_OUT_OF_MEMORY);

  image.allocate();
  for_each_written_slice(
      image, -image.border, source,
      [&](int z, const Rect& /*area*/, const auto& write) { write(*image.slices[z]); });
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
  require(image.is_defined(), GL_INVALID_OPERATION);
  check_kind(image.format, source.kind);
  for (int axis = 0; axis < 3; ++axis) {
    require(source.size[axis] >= 0 && offset[axis] >= -image.border[axis] &&
                offset[axis] <= image.size[axis] + image.border[axis] - source.size[axis],
            GL_INVALID_VALUE);
  }
  for_each_written_slice(image, offset, source, [&](int z, const Rect& area, const auto& write) {
    texture.change(c, target.face, level, z, area, write);
  });
  finish_change(c, texture, target.face, level);
}

}  // namespace rc::gl
