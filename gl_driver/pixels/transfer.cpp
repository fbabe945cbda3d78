#include "gl_driver/pixels/transfer.h"

#include <algorithm>
#include <cmath>

namespace rc::gl {

std::int64_t Transfer::shifted(std::int64_t index) const {
  // Bits above the 32nd never reach a result.
  const int shift = std::clamp(modes_.index_shift, -32, 32);
  const auto low_bits = static_cast<std::uint32_t>(shift > 0 ? index << shift : index >> -shift);
  return std::int64_t{static_cast<std::int32_t>(low_bits)} + modes_.index_offset;
}

float Transfer::look_up(GLenum map, std::int64_t index) const {
  const std::vector<float>& entries = (*maps_)[map];
  return entries[index & (entries.size() - 1)];
}

vec4 Transfer::color(vec4 value) const {
  value = value * modes_.scale + modes_.bias;
  if (clamps_colors_ || modes_.map_color) value = saturate(value);
  for (int c = 0; modes_.map_color && c < 4; ++c) {
    const std::vector<float>& entries = (*maps_)[GL_PIXEL_MAP_R_TO_R + c];
    value[c] = entries[std::lrint(value[c] * static_cast<float>(entries.size() - 1))];
  }
  return value;
}

vec4 Transfer::color_of_index(std::int64_t index) const {
  vec4 value;
  for (int c = 0; c < 4; ++c) value[c] = look_up(GL_PIXEL_MAP_I_TO_R + c, shifted(index));
  return value;
}

std::int64_t Transfer::stencil(std::int64_t index) const {
  index = shifted(index);
  return modes_.map_stencil ? to_index(look_up(GL_PIXEL_MAP_S_TO_S, index)) : index;
}

void Transfer::apply(std::span<Rgba8> colors) const {
  if (!changes_colors()) return;
  for (Rgba8& value : colors) value = to_rgba8(color(vec4(value) / 255.0F));
}

void Transfer::apply(std::span<dvec4> colors) const {
  if (!changes_colors() && !clamps_colors_) return;
  for (dvec4& value : colors) value = color(value);
}

void Transfer::apply(std::span<double> depths) const {
  if (!changes_depths()) return;
  for (double& value : depths) value = depth(value);
}

void Transfer::apply(std::span<std::uint8_t> stencils) const {
  for (std::uint8_t& value : stencils) value = static_cast<std::uint8_t>(stencil(value));
}

}  // namespace rc::gl
