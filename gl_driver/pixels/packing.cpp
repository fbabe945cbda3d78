#include "gl_driver/pixels/packing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

#include "gl_driver/pixels/elements.h"

namespace rc::gl {
namespace {

// Takes a value from 0 to 1.
std::uint32_t to_fraction_of(double largest, double value) {
  return static_cast<std::uint32_t>(std::llrint(value * largest));
}

// The nearest to a number, or to what is not one, 0.
double nearest_within(double value, double least, double most) {
  return std::isnan(value) ? 0 : std::rint(std::clamp(value, least, most));
}

// Table 4.8.
template <class Number>
Number to_element(double value, bool is_integer = false) {
  if constexpr (std::is_integral_v<Number>) {
    using Range = std::numeric_limits<Number>;
    constexpr double most = Range::max();
    return static_cast<Number>(
        is_integer ? nearest_within(value, Range::min(), most)
                   : nearest_within(value * most, Range::is_signed ? -most : 0, most));
  } else {
    return static_cast<Number>(value);
  }
}

// The formats that most programs read get loops that a compiler can vectorise.
bool pack_bytes(std::span<const Rgba8> colors, GLenum format, std::uint8_t* __restrict out) {
  const std::size_t count = colors.size();
  const auto* in = reinterpret_cast<const std::uint8_t*>(colors.data());
  const auto shuffle = [&]<int... channels>() {
    for (std::size_t i = 0; i < count; ++i) ((*out++ = in[4 * i + channels]), ...);
    return true;
  };
  switch (format) {
    case GL_RGBA: std::memcpy(out, in, 4 * count); return true;
    case GL_BGRA: return shuffle.operator()<2, 1, 0, 3>();
    case GL_BGR: return shuffle.operator()<2, 1, 0>();
    case GL_RGB:
      // Each word's alpha is overwritten by the next pixel.
      for (std::size_t i = 0; i + 1 < count; ++i) std::memcpy(out + 3 * i, in + 4 * i, 4);
      if (count > 0) std::memcpy(out + 3 * (count - 1), in + 4 * (count - 1), 3);
      return true;
    default: return false;
  }
}

// As some read every frame.
bool pack_floats(std::span<const Rgba8> colors, const PixelFormat& format,
                 std::uint8_t* __restrict out) {
  constexpr std::size_t run = 256;
  std::array<std::uint8_t, 4 * run> bytes;
  for (std::size_t first = 0; first < colors.size(); first += run) {
    const std::span some = colors.subspan(first, std::min(run, colors.size() - first));
    if (!pack_bytes(some, format.name, bytes.data())) return false;
    for (std::size_t i = 0, count = some.size() * format.count; i < count; ++i, out += 4) {
      const float fraction = bytes[i] / 255.0F;
      std::memcpy(out, &fraction, sizeof fraction);
    }
  }
  return true;
}

template <class Number>
void pack_group(const dvec4& color, bool clamps, const PixelLayout& layout, std::uint8_t* out) {
  const auto& [format, type] = layout.encoding;
  if (type.floats) return store_element(pack_color(*type.floats, color)[0], layout.swap_bytes, out);
  std::uint32_t fields = 0;
  for (int e = 0; e < format.count; ++e) {
    const bool is_sum = format.channels[e] == PixelFormat::luminance;
    double value = is_sum ? color.r + color.g + color.b : color[format.channels[e]];
    if (is_sum && clamps) value = saturate(value);
    if (type.fields > 0) {
      const double most = (1U << type.bits[e]) - 1;
      const double field = nearest_within(format.is_integer ? value : value * most, 0, most);
      fields |= static_cast<std::uint32_t>(field) << type.shifts[e];
    } else {
      store_element(to_element<Number>(value, format.is_integer), layout.swap_bytes,
                    out + e * sizeof(Number));
    }
  }
  if (type.fields > 0) store_element(static_cast<Number>(fields), layout.swap_bytes, out);
}

// color_at(i) gives each of a run's colours.
template <class ColorAt>
void pack_colors(std::size_t count, const ColorAt& color_at, const Transfer& transfer,
                 const PixelLayout& layout, std::uint8_t* out) {
  const int step = layout.encoding.group_bits() / 8;
  const bool is_integer = layout.encoding.format.is_integer;
  const bool clamps = transfer.clamps_colors() && !is_integer;
  const bool is_changed = clamps || (transfer.changes_colors() && !is_integer);
  with_number_type(layout.encoding.type, [&]<class Number>(Number) {
    for (std::size_t i = 0; i < count; ++i) {
      const dvec4 color = color_at(i);
      pack_group<Number>(is_changed ? dvec4(transfer.color(color)) : color, clamps, layout,
                         out + i * step);
    }
  });
}

}  // namespace

bool are_texels_groups(const InternalFormat& format, const PixelLayout& layout,
                       const Transfer& transfer) {
  const auto& [group, type] = layout.encoding;
  if (!format.has_color() || format.has_bytes() || group.kind != PixelKind::color ||
      layout.swap_bytes || transfer.changes_colors()) {
    return false;
  }
  const FormatLayout& texel = layout_of(format.stored);
  if (transfer.clamps_colors() && texel.type != ChannelType::unorm && !texel.is_integer())
    return false;
  if (type.floats) return type.floats == format.stored;
  const NumberKind number = texel.is_float() ? NumberKind::floating
                            : texel.type == ChannelType::snorm || texel.type == ChannelType::sint
                                ? NumberKind::signed_integer
                                : NumberKind::unsigned_integer;
  const std::array<bool, 4> kept = format.kept_channels();
  for (int c = 0; c < 4; ++c) {
    if (kept[c] != (c < group.count)) return false;
    if (kept[c] && (group.channels[c] != c || texel.bits[c] != 8 * type.bytes)) return false;
  }
  return type.fields == 0 && type.number == number;
}

void pack(std::span<const Rgba8> colors, const Transfer& transfer, const DestinationImage& image,
          ivec3 at) {
  const PixelLayout& layout = image.layout;
  std::uint8_t* out = image.bytes + layout.bit_of(at) / 8;
  if (!transfer.changes_colors()) {
    const auto& [format, type] = layout.encoding;
    if (has_byte_channels(layout) && pack_bytes(colors, format.name, out)) return;
    if (type.name == GL_FLOAT && !layout.swap_bytes && pack_floats(colors, format, out)) return;
  }
  pack_colors(
      colors.size(), [&](std::size_t i) { return vec4(colors[i]) / 255.0F; }, transfer, layout,
      out);
}

void pack(std::span<const dvec4> colors, const Transfer& transfer, const DestinationImage& image,
          ivec3 at) {
  pack_colors(
      colors.size(), [&](std::size_t i) { return colors[i]; }, transfer, image.layout,
      image.bytes + image.layout.bit_of(at) / 8);
}

void pack(std::span<const PackedSample> colors, const Transfer& /*transfer*/,
          const DestinationImage& image, ivec3 at) {
  std::uint8_t* out = image.bytes + image.layout.bit_of(at) / 8;
  with_group_bytes(image.layout, [&](auto bytes) {
    for (std::size_t i = 0; i < colors.size(); ++i) std::memcpy(out + i * bytes, &colors[i], bytes);
  });
}

void pack(std::span<const double> depths, const Transfer& transfer, const DestinationImage& image,
          ivec3 at) {
  const PixelLayout& layout = image.layout;
  const PixelType& type = layout.encoding.type;
  std::uint8_t* out = image.bytes + layout.bit_of(at) / 8;
  if (type.name == GL_FLOAT && !layout.swap_bytes && !transfer.changes_depths()) {
    for (std::size_t i = 0; i < depths.size(); ++i) {
      store_element(static_cast<float>(depths[i]), false, out + 4 * i);
    }
    return;
  }
  with_number_type(type, [&]<class Number>(Number) {
    for (std::size_t i = 0; i < depths.size(); ++i) {
      const double depth = transfer.depth(depths[i]);
      const auto element = type.name == GL_UNSIGNED_INT_24_8
                               ? static_cast<Number>(to_fraction_of(largest_depth24, depth) << 8)
                               : to_element<Number>(depth);
      store_element(element, layout.swap_bytes, out + i * type.bytes);
    }
  });
}

void pack(std::span<const std::uint8_t> stencils, const Transfer& transfer,
          const DestinationImage& image, ivec3 at) {
  const PixelLayout& layout = image.layout;
  const PixelType& type = layout.encoding.type;
  const std::int64_t first = layout.bit_of(at);
  std::uint8_t* out = image.bytes + first / 8;
  for (std::size_t i = 0; i < stencils.size(); ++i) {
    const std::int64_t index = transfer.stencil(stencils[i]);
    if (layout.encoding.is_bitmap()) {
      const std::int64_t bit = first % 8 + i;
      const std::uint8_t mask = mask_of_bit(layout, bit);
      out[bit / 8] = (index & 1) != 0 ? out[bit / 8] | mask : out[bit / 8] & ~mask;
    } else if (type.fields > 0) {
      std::uint8_t* last_word = out + (i + 1) * type.bytes - 4;
      const std::uint32_t depth =
          type.bytes == 4 ? load_element<std::uint32_t>(last_word, layout.swap_bytes) : 0;
      store_element<std::uint32_t>(depth | (index & 0xFF), layout.swap_bytes, last_word);
    } else {
      // Table 4.6.
      with_number_type(type, [&]<class Number>(Number) {
        auto element = static_cast<Number>(index);
        if constexpr (std::is_integral_v<Number>) element &= std::numeric_limits<Number>::max();
        store_element(element, layout.swap_bytes, out + i * sizeof(Number));
      });
    }
  }
}

}  // namespace rc::gl
