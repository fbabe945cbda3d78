#include "raster/simd/geometry/vertices.h"

#include <algorithm>

RC_SIMD_BEGIN
namespace {

// Up to a batch of one instance's vertices.
struct VertexSpan {
  std::size_t first;
  int count;
  std::size_t total;  // in the instance
};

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

vec4 words_of(const Attribute& attribute, std::size_t vertex) {
  vec4 value = attribute[vertex];
  if (attribute.type == ComponentType::int32 && attribute.size < 4) value.w = shader::to_float(1);
  return value;
}

void fetch_in_order(const Attribute& attribute, vec4 fallback, VertexSpan vertices, int planes,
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
  const vec4 constant = attribute ? words_of(attribute, 0) : fallback;
  for (int c = varying; c < planes; ++c) {
    for (int i = 0; i < count; i += lanes) store(Float(constant[c]), out[c], i);
  }
}

}  // namespace

void fetch_attribute(const DrawPlan& draw, int number, vec4 fallback, Range vertices, int planes,
                     Register& out) {
  const std::uint32_t total = draw.primitives->vertex_count;
  const GenericAttribute source = draw.primitives->attribute_at(number);
  const Attribute& values = source.values;
  const auto count = static_cast<int>(vertices.end - vertices.begin);
  std::uint32_t instance = vertices.begin / total, vertex = vertices.begin % total;
  const auto of_instance = [&] { return (draw.first_instance + instance) / source.divisor; };
  if (values.stride == 0 || (vertex + count <= total && source.divisor == 0))
    return fetch_in_order(values, fallback, {vertex, count, total}, planes, out);
  if (vertex + count <= total)
    return fetch_in_order({}, words_of(values, of_instance()), {vertex, count, total}, planes, out);
  for (int i = 0; i < count; ++i) {
    const vec4 value = words_of(values, source.divisor == 0 ? vertex : of_instance());
    for (int c = 0; c < planes; ++c) out[c].values[i] = value[c];
    if (++vertex == total) vertex = 0, ++instance;
  }
  for (int c = 0; c < planes; ++c) store(Float(out[c].values[count - 1]), out[c], count);
}

RC_SIMD_END
