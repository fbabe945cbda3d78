#include "gl_driver/vertices/array_format.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <type_traits>
#include <utility>

#include "frame/format.h"
#include "gl_driver/api/values.h"
#include "gl_driver/vertices/number_types.h"

namespace rc::gl {
namespace {

float packed_component(const ArrayFormat& format, std::uint32_t word, int k) {
  const int bits = k < 3 ? 10 : 2;
  const auto most = static_cast<float>((1 << bits) - 1);
  const std::uint32_t on_top = word << (32 - 10 * k - bits);
  if (format.type == GL_UNSIGNED_INT_2_10_10_10_REV) {
    return static_cast<float>(on_top >> (32 - bits)) / (format.normalizes() ? most : 1);
  }
  const auto value = static_cast<float>(std::bit_cast<std::int32_t>(on_top) >> (32 - bits));
  if (format.reading == Reading::fraction) return (2 * value + 1) / most;
  return format.normalizes() ? std::max(2 * value / (most - 1), -1.0F) : value;
}

template <class T>
float normalized_about_zero(T value) {
  return static_cast<float>(std::max(double(value) / std::numeric_limits<T>::max(), -1.0));
}

void convert_in_order(const ArrayFormat& format, const ArrayElements& elements, float* out) {
  const int size = format.size;
  const auto each = [&](const auto& component) {
    for (std::size_t i = 0; i < elements.count; ++i) {
      for (int k = 0; k < size; ++k) *out++ = component(elements[i], k);
    }
  };
  const auto each_number = [&]<class T>(T, const auto& value_of) {
    each([&](const std::byte* element, int k) {
      return value_of(load<T>(element + k * sizeof(T)));
    });
  };
  if (is_packed_type(format.type)) {
    each([&](const std::byte* element, int k) {
      return packed_component(format, load<GLuint>(element), k);
    });
  } else if (format.type == GL_HALF_FLOAT) {
    each_number(GLushort(), [](GLushort half) { return from_small_float(half, 16); });
  } else if (format.type == GL_FIXED) {
    each_number(GLint(), [](GLint fixed) { return static_cast<float>(fixed) / 65536; });
  } else {
    visit_type(format.type, [&]<class T>(T type) {
      if constexpr (std::is_integral_v<T>) {
        if (format.reading == Reading::integer) {
          return each_number(type, [](T n) { return std::bit_cast<float>(static_cast<GLint>(n)); });
        }
        if (format.reading == Reading::normalized && std::is_signed_v<T>) {
          return each_number(type, [](T n) { return normalized_about_zero(n); });
        }
        if (format.normalizes()) return each_number(type, [](T n) { return normalized(n); });
      }
      each_number(type, [](T n) { return static_cast<float>(n); });
    });
  }
}

}  // namespace

std::size_t ArrayFormat::element_bytes() const {
  if (is_packed_type(type)) return 4;
  return size * (type == GL_HALF_FLOAT ? 2 : type == GL_FIXED ? 4 : size_of_number(type));
}

void convert(const ArrayFormat& format, const ArrayElements& elements, float* out) {
  convert_in_order(format, elements, out);
  for (std::size_t i = 0; format.is_bgra && i < elements.count; ++i)
    std::swap(out[4 * i], out[4 * i + 2]);
}

vec4 convert_one(const ArrayFormat& format, const void* element) {
  std::array<float, 4> value{0, 0, 0,
                             format.reading == Reading::integer ? std::bit_cast<float>(1) : 1};
  convert(format, {static_cast<const std::byte*>(element), 0, 1}, value.data());
  return {value[0], value[1], value[2], value[3]};
}

}  // namespace rc::gl
