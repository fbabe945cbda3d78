#include "tests/reference/filtering.h"

namespace rc::reference {
namespace {

using glm::ivec3;

// Tables 3.15 and 3.20.
Color in_format(const Color& c, TextureFormat format) {
  switch (format) {
    case TextureFormat::alpha: return {0, 0, 0, c.a};
    case TextureFormat::luminance: return {c.r, 1};
    case TextureFormat::luminance_alpha: return {c.r, c.a};
    case TextureFormat::intensity: return c.r;
    case TextureFormat::rgb: return {c, 1};
    case TextureFormat::rgba: break;
  }
  return c;
}

// Section 3.8.7. The border is -1.
int wrapped(int i, int size, Wrap mode, bool is_linear) {
  const auto modulo = [i](int n) { return (i % n + n) % n; };
  if (i >= 0 && i < size) return i;
  if (mode == Wrap::repeat) return modulo(size);
  if (mode == Wrap::mirrored_repeat) {
    return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
  }
  const bool has_border = mode == Wrap::clamp_to_border || (mode == Wrap::clamp && is_linear);
  return has_border ? -1 : std::clamp(i, 0, size - 1);
}

// Equations 3.21 to 3.26. value_at() takes indices that are yet to be wrapped.
template <class At>
auto filtered(const Texture& texture, ivec3 size, bool is_linear, const Coordinates& at,
              const Precision& precision, const At& value_at) {
  const auto along = [&](int axis, const auto& next) {
    const Wrap mode = axis < 2 ? texture.sampler.wrap[axis] : texture.sampler.wrap_r;
    const Interval u = (mode == Wrap::clamp ? clamped(at[axis]) : at[axis]) * size[axis];
    const Interval position = widened(u, precision.texel_position);
    return is_linear ? linear(position - 0.5, next, precision) : nearest(position, next);
  };
  const auto slice = [&](int k) {
    const auto row = [&](int j) { return along(0, [&](int i) { return value_at({i, j, k}); }); };
    return texture.target == TextureTarget::texture_1d ? row(0) : along(1, row);
  };
  return texture.target == TextureTarget::texture_3d ? along(2, slice) : slice(0);
}

// Nothing for the border.
std::optional<ivec3> texel_index(const Sampler& sampler, ivec3 i, ivec3 size, bool is_linear) {
  const ivec3 index(wrapped(i.x, size.x, sampler.wrap[0], is_linear),
                    wrapped(i.y, size.y, sampler.wrap[1], is_linear),
                    wrapped(i.z, size.z, sampler.wrap_r, is_linear));
  if (std::min({index.x, index.y, index.z}) < 0) return std::nullopt;
  return index;
}

// ARB_seamless_cube_map: past an edge lies the next face, and past a corner the mean of three.
Color cube_texel(const BoundTexture& bound, int level, int face, ivec2 at, bool is_seamless) {
  const int side = bound.size(level).x;
  const ivec2 inside = glm::clamp(at, 0, side - 1);
  if (at == inside || !is_seamless) return bound.texel(level, {inside, face});
  if (at.x != inside.x && at.y != inside.y) {
    const auto texel = [&](ivec2 near) { return cube_texel(bound, level, face, near, true); };
    const Color sum = texel(inside) + texel({at.x, inside.y}) + texel({inside.x, at.y});
    return widened(sum * (1 / 3.0), one_level / 2);
  }
  const dvec3 direction = cube_faces[face] * dvec3((dvec2(at) + 0.5) * (2.0 / side) - 1.0, 1);
  const auto* next = std::ranges::max_element(
      cube_faces, {}, [&](const glm::dmat3& axes) { return glm::dot(axes[2], direction); });
  const dvec3 there = direction * *next;
  const ivec2 index((dvec2(there) / there.z + 1.0) * (side / 2.0));
  return bound.texel(level, {index, next - cube_faces.data()});
}

}  // namespace

ivec3 BoundTexture::size(int level) const {
  if (!lowest) return {texture.size(), 1};
  return {lowest->image(level).size(), lowest->layer_count(level)};
}

Color BoundTexture::texel(int level, ivec3 at) const {
  const auto read = [&](const Texels& texels) {
    return Color(dvec4(texels.image(level, at.z).at(at.x, at.y)) * one_level);
  };
  return lowest == highest ? read(*lowest) : hull(read(*lowest), read(*highest));
}

Color filter_level(const BoundTexture& bound, int level, int face, bool is_linear,
                   const Coordinates& at, const Precision& precision) {
  const Texture& texture = bound.texture;
  if (texture.is_depth()) {
    return clamped(in_format(filter_depth(bound, is_linear, at, precision), texture.format));
  }
  const Sampler& sampler = texture.sampler;
  const ivec3 size = bound.size(level);
  return clamped(filtered(texture, size, is_linear, at, precision, [&](ivec3 i) {
    if (texture.is_cube_map()) {
      return cube_texel(bound, level, face, i, sampler.seamless && is_linear);
    }
    if (const auto index = texel_index(sampler, i, size, is_linear)) {
      return bound.texel(level, *index);
    }
    const Color border = clamped(Color(dvec4(sampler.border)));  // may be stored as a texel is
    return in_format(hull(border, from_levels(to_levels(border))), texture.format);
  }));
}

Interval filter_depth(const BoundTexture& bound, bool is_linear, const Coordinates& at,
                      const Precision& precision) {
  const Sampler& sampler = bound.texture.sampler;
  const ivec3 size = bound.size(0);
  return clamped(filtered(bound.texture, size, is_linear, at, precision, [&](ivec3 i) {
    const auto index = texel_index(sampler, i, size, is_linear);
    const Interval depth = index ? bound.depth_at(*index) : clamped(sampler.border.r);
    return sampler.compare ? one_if(compare(clamped(at[2]), *sampler.compare, depth)) : depth;
  }));
}

}  // namespace rc::reference
