#include "tests/reference/fragment.h"

namespace rc::reference {

Fragment::Fragment(const Primitive& of, ivec2 pixel, int height, const Drift& moved,
                   const Precision& precision)
    : primitive(of),
      drift(moved),
      precision_(precision),
      own_(pixel.x % 2 + (height - 1 - pixel.y) % 2 * 2),
      is_bounded_(moved.stretch < 1) {
  const auto place = [](int i) { return dvec2(i % 2, -(i >> 1)); };
  const dvec2 top_left = dvec2(pixel) + 0.5 - place(own_);
  for (int probe = 0; probe < probes; ++probe) {
    const dvec2 shift = (2.0 * place(probe) + dvec2(-1, 1)) * drift.shift;
    for (int i = 0; i < 4; ++i) {
      points_[probe][i] = top_left + place(i) + shift;
      const dvec3 over_w = primitive.shape->planes.at(points_[probe][i]);
      const double inverse_w = over_w.x + over_w.y + over_w.z;
      weights_[probe][i] = over_w / inverse_w;
      if (i == own_ && inverse_w <= 0) is_bounded_ = false;
    }
  }
}

Color Fragment::smooth_color(const std::array<Color, 3>& colors) const {
  constexpr double furthest_extrapolation = 4;
  Color result = no_value;
  for (const auto& quad : weights_) {
    const dvec3& w = quad[own_];
    if (drift.reach > 1 && std::max({drift.reach, std::abs(w.x), std::abs(w.y), std::abs(w.z)}) >
                               furthest_extrapolation) {
      return precision_.clamps_colors ? zero_to_one : unbounded;
    }
    result = hull(result, colors[0] * w.x + colors[1] * w.y + colors[2] * w.z);
  }
  // Room to extrapolate costs two bits.
  const Color in_range =
      clamped(widened(result, 4 * precision_.color * drift.reach + drift.rounding));
  const Color near_range = widened(in_range, one_level / 4);
  const bool may_stay_out = !precision_.clamps_colors && hull(result, near_range) != near_range;
  return may_stay_out ? hull(result, in_range) : in_range;
}

Lookup Fragment::lookup(std::size_t index, const Texture& texture, bool replaces_on_sprites) const {
  const auto& [a, b, c] = primitive.vertices;
  const glm::dmat3x4 strq(a->texcoords[index], b->texcoords[index], c->texcoords[index]);
  const dvec4 sizes = glm::max(glm::max(glm::abs(strq[0]), glm::abs(strq[1])), glm::abs(strq[2]));
  const double rounding = 2 * drift.rounding * (1 + std::max({sizes.x, sizes.y, sizes.z, sizes.w}));

  // A quad has one level of detail, except in a cube map with mipmaps.
  const int base = texture.is_cube_map() && uses_mipmaps(texture.sampler.min_filter) ? own_ : 0;
  const Coordinates none{no_value, no_value, no_value};
  Lookup lookup{none, none, {none, none}};
  const auto include = [](Coordinates& bounds, const dvec3& value, const dvec3& error) {
    for (int k = 0; k < 3; ++k) bounds[k] = hull(bounds[k], widened(value[k], error[k]));
  };
  for (int probe = 0; probe < probes; ++probe) {
    std::array<dvec3, 4> str, error;
    for (int i = 0; i < 4; ++i) {
      const auto st =
          replaces_on_sprites ? primitive.shape->sprite_at(points_[probe][i]) : std::nullopt;
      const dvec4 value = st ? dvec4(*st, 0, 1) : strq * weights_[probe][i];
      str[i] = dvec3(value) / value.w;
      error[i] = (1.0 + glm::abs(str[i])) * (rounding / std::abs(value.w));
    }
    include(lookup.at, str[own_], error[own_]);
    include(lookup.origin, str[base], error[base]);
    const dvec3 dx = str[base ^ 1] - str[base], dy = str[base ^ 2] - str[base];
    const dvec3 stretched = (glm::abs(dx) + glm::abs(dy)) * drift.stretch + error[base];
    include(lookup.steps[0], dx, stretched + error[base ^ 1]);
    include(lookup.steps[1], dy, stretched + error[base ^ 2]);
  }
  return lookup;
}

}  // namespace rc::reference
