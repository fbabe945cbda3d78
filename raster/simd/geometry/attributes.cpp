#include "raster/simd/geometry/vertices.h"

#include <algorithm>

RC_SIMD_BEGIN
namespace {

// Both take whole vectors, and return how many vertices those were.
template <int size>
int fetch_packed(const float* values, int count, Register& out) {
  int i = 0;
  for (; i + lanes <= count; i += lanes) {
    prefetch(values, (i + batch_size) * size, lanes * size);
    Float components[4];
    load_components<size>(values + i * size, components);
    for (int c = 0; c < size; ++c) store(components[c], out[c], i);
  }
  return i;
}

int fetch_strided(const float* values, std::size_t stride, int count, Register& out) {
  int i = 0;
  for (; i + lanes <= count; i += lanes) {
    store(load_records([&](int lane) RC_LAMBDA { return values + (i + lane) * stride; }), out, i);
  }
  return i;
}

int fetch_whole_vectors(const Attribute& attribute, VertexSpan vertices, Register& out) {
  const float* values = attribute.at(vertices.first);
  if (attribute.stride == attribute.size) {
    if (attribute.size == 2) return fetch_packed<2>(values, vertices.count, out);
    if (attribute.size == 3) return fetch_packed<3>(values, vertices.count, out);
  }
  // A record has four floats, which the draw's last vertices may lack.
  const std::size_t unsafe = (4 - attribute.size + attribute.stride - 1) / attribute.stride;
  const std::size_t left = vertices.total - vertices.first;
  const std::size_t safe = std::min<std::size_t>(vertices.count, left - std::min(left, unsafe));
  return fetch_strided(values, attribute.stride, static_cast<int>(safe), out);
}

void fetch_bytes(const Attribute& attribute, VertexSpan vertices, Register& out) {
  const auto stride = static_cast<std::int32_t>(attribute.stride);
  for (int i = 0; i < vertices.count; i += lanes) {
    const Int words = gather<Int>(attribute.at<std::uint32_t>(vertices.first),
                                  min(lane_numbers() + i, vertices.count - 1) * stride);
    for (int c = 0; c < 4; ++c) store(to_float(words >> 8 * c & 0xFF) / 255.0F, out[c], i);
  }
}

}  // namespace

void fetch_attribute(const Attribute& attribute, vec4 fallback, VertexSpan vertices, int planes,
                     Register& out) {
  if (attribute.type == ComponentType::unorm8) return fetch_bytes(attribute, vertices, out);
  const int varying = attribute && attribute.stride != 0 ? static_cast<int>(attribute.size) : 0;
  const int count = vertices.count;
  if (varying > 0) {
    const int done = fetch_whole_vectors(attribute, vertices, out);
    const float* values = attribute.at(vertices.first);
    for (int c = 0; c < varying && done < count; ++c) {
      std::array<float, batch_size + 16>& plane = out[c].values;
      for (int i = done; i < count; ++i) plane[i] = values[i * std::size_t{attribute.stride} + c];
      store(Float(plane[count - 1]), &plane[count]);
    }
  }
  const vec4 constant = attribute ? attribute[0] : fallback;
  for (int c = varying; c < planes; ++c) {
    for (int i = 0; i < count; i += lanes) store(Float(constant[c]), out[c], i);
  }
}

RC_SIMD_END
