#include <cstring>
#include <type_traits>

#include "gl_driver/pixels/elements.h"
#include "gl_driver/pixels/packing.h"

namespace rc::gl {
namespace {

template <class Color, class Value>
void set_channel(Color& color, int channel, Value value) {
  if (channel == PixelFormat::luminance) {
    color.r = color.g = color.b = value;
  } else {
    color[channel] = value;
  }
}

// The formats that most uploads have get loops that a compiler can vectorise.
void unpack_bytes(const std::uint8_t* in, const PixelFormat& format, std::span<Rgba8> colors) {
  const std::size_t count = colors.size();
  auto* __restrict out = reinterpret_cast<std::uint8_t*>(colors.data());
  const auto shuffle = [&]<int step, int r, int g, int b, int a>() {
    for (std::size_t i = 0; i < count; ++i) {
      out[4 * i] = in[step * i + r];
      out[4 * i + 1] = in[step * i + g];
      out[4 * i + 2] = in[step * i + b];
      out[4 * i + 3] = a < step ? in[step * i + a] : 255;
    }
  };
  switch (format.name) {
    case GL_RGBA: std::memcpy(out, in, 4 * count); return;
    case GL_BGRA: return shuffle.operator()<4, 2, 1, 0, 3>();
    case GL_RGB: return shuffle.operator()<3, 0, 1, 2, 3>();
    case GL_BGR: return shuffle.operator()<3, 2, 1, 0, 3>();
    default: break;
  }
  for (Rgba8& color : colors) {
    color = {0, 0, 0, 255};
    for (int e = 0; e < format.count; ++e) set_channel(color, format.channels[e], *in++);
  }
}

template <class Number>
dvec4 unpack_group(const std::uint8_t* in, const PixelLayout& layout) {
  const auto& [format, type] = layout.encoding;
  if (type.floats)
    return unpack_color(*type.floats, {load_element<std::uint32_t>(in, layout.swap_bytes)});
  dvec4 color(0, 0, 0, 1);
  for (int e = 0; e < format.count; ++e) {
    const std::size_t offset = type.fields > 0 ? 0 : e * sizeof(Number);
    const auto element = load_element<Number>(in + offset, layout.swap_bytes);
    double value = format.is_integer ? static_cast<double>(element) : fraction_of(element);
    if constexpr (std::is_unsigned_v<Number>) {
      if (type.fields > 0) {
        const std::uint32_t largest = (1U << type.bits[e]) - 1;
        value = element >> type.shifts[e] & largest;
        if (!format.is_integer) value /= largest;
      }
    }
    set_channel(color, format.channels[e], value);
  }
  return color;
}

// Calls take(i, index) for each group of a run.
template <class Take>
void unpack_indices(const SourceImage& image, ivec3 at, std::size_t count, const Take& take) {
  const PixelLayout& layout = image.layout;
  const PixelType& type = layout.encoding.type;
  const std::int64_t first = layout.bit_of(at);
  const std::uint8_t* in = image.bytes + first / 8;
  if (layout.encoding.is_bitmap()) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::int64_t bit = first % 8 + i;
      take(i, (in[bit / 8] & mask_of_bit(layout, bit)) != 0 ? 1 : 0);
    }
  } else if (type.fields > 0) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint8_t* last_word = in + (i + 1) * type.bytes - 4;
      take(i, load_element<std::uint32_t>(last_word, layout.swap_bytes) & 0xFF);
    }
  } else {
    with_number_type(type, [&]<class Number>(Number) {
      for (std::size_t i = 0; i < count; ++i) {
        take(i, to_index(load_element<Number>(in + i * sizeof(Number), layout.swap_bytes)));
      }
    });
  }
}

// Calls take(i, colour) for each group of a run.
template <class Take>
void unpack_colors(const SourceImage& image, ivec3 at, std::size_t count, const Transfer& transfer,
                   const Take& take) {
  const PixelLayout& layout = image.layout;
  if (layout.encoding.format.kind == PixelKind::color_index) {
    return unpack_indices(image, at, count, [&](std::size_t i, std::int64_t index) {
      take(i, transfer.color_of_index(index));
    });
  }
  const std::uint8_t* in = image.bytes + layout.bit_of(at) / 8;
  const int step = layout.encoding.group_bits() / 8;
  const bool is_changed = transfer.changes_colors() && !layout.encoding.format.is_integer;
  with_number_type(layout.encoding.type, [&]<class Number>(Number) {
    for (std::size_t i = 0; i < count; ++i) {
      const dvec4 color = unpack_group<Number>(in + i * step, layout);
      take(i, is_changed ? dvec4(transfer.color(color)) : color);
    }
  });
}

}  // namespace

void unpack(const SourceImage& image, ivec3 at, const Transfer& transfer, std::span<Rgba8> colors) {
  const PixelLayout& layout = image.layout;
  if (layout.encoding.format.kind == PixelKind::color && has_byte_channels(layout)) {
    unpack_bytes(image.bytes + layout.bit_of(at) / 8, layout.encoding.format, colors);
    return transfer.apply(colors);
  }
  unpack_colors(image, at, colors.size(), transfer,
                [&](std::size_t i, const vec4& color) { colors[i] = to_rgba8(color); });
}

void unpack(const SourceImage& image, ivec3 at, const Transfer& transfer, std::span<dvec4> colors) {
  unpack_colors(image, at, colors.size(), transfer,
                [&](std::size_t i, const dvec4& color) { colors[i] = color; });
}

void unpack(const SourceImage& image, ivec3 at, const Transfer& /*transfer*/,
            std::span<PackedSample> colors) {
  const std::uint8_t* in = image.bytes + image.layout.bit_of(at) / 8;
  with_group_bytes(image.layout, [&](auto bytes) {
    for (std::size_t i = 0; i < colors.size(); ++i) {
      colors[i] = {};
      std::memcpy(&colors[i], in + i * bytes, bytes);
    }
  });
}

void unpack(const SourceImage& image, ivec3 at, const Transfer& transfer,
            std::span<double> depths) {
  const PixelLayout& layout = image.layout;
  const PixelType& type = layout.encoding.type;
  const std::uint8_t* in = image.bytes + layout.bit_of(at) / 8;
  with_number_type(type, [&]<class Number>(Number) {
    for (std::size_t i = 0; i < depths.size(); ++i) {
      const auto element = load_element<Number>(in + i * type.bytes, layout.swap_bytes);
      double value = fraction_of(element);
      if constexpr (std::is_unsigned_v<Number>) {
        if (type.fields > 0) value = (std::uint32_t{element} >> 8) / largest_depth24;
      }
      depths[i] = transfer.depth(value);
    }
  });
}

void unpack(const SourceImage& image, ivec3 at, const Transfer& transfer,
            std::span<std::uint8_t> stencils) {
  unpack_indices(image, at, stencils.size(), [&](std::size_t i, std::int64_t index) {
    stencils[i] = static_cast<std::uint8_t>(transfer.stencil(index));
  });
}

}  // namespace rc::gl
