// EXT_meshopt_compression. The library undoes the coding. Its filters round differently on each
// kind of CPU, so those are here.
#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/limits.h"
#include "models/gltf/document.h"

namespace rc::models {
namespace {

// Replaces each Element of `bytes` by filter(it).
template <class Element, class Filter>
void apply_filter(std::string& bytes, Filter filter) {
  for (std::size_t at = 0; at + sizeof(Element) <= bytes.size(); at += sizeof(Element)) {
    const auto filtered = filter(read_little_endian<Element>(&bytes[at]));
    std::memcpy(&bytes[at], &filtered, sizeof(Element));
  }
}

template <class T>
T to_normalized(double value) {
  return static_cast<T>(std::round(std::clamp(value, -1.0, 1.0) * std::numeric_limits<T>::max()));
}

// A point on an unfolded octahedron, the value that stands for 1, and a number that is kept.
template <class T>
glm::vec<4, T> from_octahedral(const glm::vec<4, T>& stored) {
  dvec3 v(stored);
  v.z -= std::abs(v.x) + std::abs(v.y);
  for (int i = 0; i < 2 && v.z < 0; ++i) v[i] += v[i] >= 0 ? v.z : -v.z;
  v = unit_or_zero(v);
  return {to_normalized<T>(v.x), to_normalized<T>(v.y), to_normalized<T>(v.z), stored.w};
}

// The three smaller components times the root of 2. The fourth number has the scale, and in its two
// lowest bits the place of the largest.
glm::vec<4, std::int16_t> from_smallest_three(const glm::vec<4, std::int16_t>& stored) {
  const dvec3 small = dvec3(stored) / (std::sqrt(2.0) * (stored.w | 3));
  const dvec4 q(std::sqrt(std::max(0.0, 1 - glm::dot(small, small))), small);
  glm::vec<4, std::int16_t> result(0);
  for (int i = 0; i < 4; ++i) result[(stored.w + i) & 3] = to_normalized<std::int16_t>(q[i]);
  return result;
}

// A signed exponent of 8 bits above a signed mantissa of 24.
float from_exponential(std::int32_t stored) {
  return std::ldexp(static_cast<float>(stored << 8 >> 8), stored >> 24);
}

void undo_filter(const std::string& filter, std::size_t stride, std::string& bytes) {
  if (filter == "OCTAHEDRAL" && stride == 4) {
    apply_filter<glm::vec<4, std::int8_t>>(bytes, from_octahedral<std::int8_t>);
  } else if (filter == "OCTAHEDRAL" && stride == 8) {
    apply_filter<glm::vec<4, std::int16_t>>(bytes, from_octahedral<std::int16_t>);
  } else if (filter == "QUATERNION" && stride == 8) {
    apply_filter<glm::vec<4, std::int16_t>>(bytes, from_smallest_three);
  } else if (filter == "EXPONENTIAL") {
    apply_filter<std::int32_t>(bytes, from_exponential);
  } else if (filter != "NONE") {
    throw InputError(fmt::format("there is no meshopt filter {} for {} bytes", filter, stride));
  }
}

}  // namespace

FileBytes decode_meshopt(const GltfJson& extension, std::string_view bytes) {
  const auto count = static_cast<std::size_t>(extension["count"].count());
  const auto stride = static_cast<std::size_t>(extension["byteStride"].count());
  const std::string& mode = extension["mode"].string();
  const bool is_sound = mode == "ATTRIBUTES"
                            ? stride % 4 == 0 && stride > 0 && stride <= 256
                            : (stride == 2 || stride == 4) &&
                                  (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
  constexpr std::size_t best_ratio = 64;  // two bits for sixteen bytes
  if (is_sound &&
      count * stride <= std::min<std::size_t>(best_ratio * bytes.size(), limits::asset_bytes)) {
    std::string decoded(count * stride, '\0');
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) =
        meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(decoded.data(), count, stride, data, bytes.size()) == 0) {
      if (extension["filter"]) undo_filter(extension["filter"].string(), stride, decoded);
      return FileBytes(std::move(decoded));
    }
  }
  throw InputError("its meshopt data is damaged, or of a later version; export it again");
}

}  // namespace rc::models
