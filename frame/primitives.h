// What a draw draws: views of vertex attributes and indices, wherever those are kept.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/enum.h"
#include "base/limits.h"
#include "base/math.h"
#include "shader/ports.h"

namespace rc {

RC_ENUM(Topology, triangles, lines, line_strip, points)

constexpr std::size_t vertices_per_primitive(Topology topology) {
  return topology == Topology::triangles ? 3 : topology == Topology::points ? 1 : 2;
}

constexpr std::size_t primitives_in(Topology topology, std::size_t elements) {
  if (topology == Topology::line_strip) return elements > 0 ? elements - 1 : 0;
  return elements / vertices_per_primitive(topology);
}

// What an attribute's components are. Those of `unorm8` are four bytes, in which 255 is 1.
enum class ComponentType : std::uint8_t { float32, unorm8, int32 };

// `size` components for each vertex. Those that are missing are (0, 0, 0, 1), as in GL. Only
// colours and generic attributes may be bytes, and only generic ones integers.
struct Attribute {
  const void* data = nullptr;
  std::uint32_t stride = 0;  // in 32-bit words; 0 gives every vertex the same value
  std::uint16_t size = 0;
  ComponentType type = ComponentType::float32;

  Attribute() = default;
  Attribute(const float* first, std::uint32_t step, std::uint32_t floats)
      : data(first), stride(step), size(floats) {}
  Attribute(const glm::u8vec4* first, std::uint32_t step)
      : data(first), stride(step), size(4), type(ComponentType::unorm8) {}

  template <int n>
  Attribute(const std::vector<glm::vec<n, float>>& values)
      : data(values.empty() ? nullptr : &values[0].x), stride(n), size(values.empty() ? 0 : n) {}

  explicit operator bool() const { return data != nullptr; }
  bool operator==(const Attribute&) const = default;

  // A vertex's first word.
  template <class Word = float>
  const Word* at(std::size_t vertex) const {
    static_assert(sizeof(Word) == 4);
    return static_cast<const Word*>(data) + vertex * stride;
  }

  vec4 operator[](std::size_t vertex) const {
    if (type == ComponentType::unorm8) return vec4(*at<glm::u8vec4>(vertex)) / 255.0F;
    vec4 value(0, 0, 0, 1);
    for (int c = 0; c < size; ++c) value[c] = at(vertex)[c];
    return value;
  }
};

// One that only a vertex shader reads.
struct GenericAttribute {
  Attribute values;
  std::uint32_t divisor = 0;  // unless it is 0, each value serves this many instances
  bool operator==(const GenericAttribute&) const = default;
};

struct Bounds {
  vec3 lower{0};
  vec3 upper{0};
};

// Consecutive triangles, which are skipped along with their vertices if they are out of view.
struct Cluster {
  static constexpr std::uint32_t triangles = 64;
  static constexpr std::uint32_t group_size = 16;  // vertices

  Bounds bounds;
  std::uint32_t first_group = 0;
  std::uint64_t groups = 0;  // a bit for each that it uses, from the first on; 0 if they span more
};

// Any float may be anything, but indices must be in range. Every vertex is shaded, used or not.
struct Primitives {
  Topology topology = Topology::triangles;
  std::uint32_t vertex_count = 0;
  std::span<const std::uint32_t> indices;  // without them, the vertices in order

  // For each triangle, bit k says that the edge from its vertex k is an edge of the polygon that it
  // came from. Only those, and their first vertices, show under PolygonMode. Without them, all do.
  std::span<const std::uint8_t> edge_flags;
  std::optional<Bounds> bounds;  // of three-component positions; lets a draw out of view be skipped
  std::span<const Cluster> clusters;  // likewise for its parts

  std::array<Attribute, attribute::count> attributes;
  std::vector<GenericAttribute> generics;  // from attribute::generic on
  std::int32_t first_vertex_id = 0;        // the gl_VertexID of vertex 0

  std::vector<std::shared_ptr<const void>> owners;  // of all that the views point into

  // By its number in rc::attribute. It has no values if the primitives lack it.
  GenericAttribute attribute_at(int number) const {
    if (number < attribute::generic) return {attributes[number]};
    const std::size_t index = number - attribute::generic;
    return index < generics.size() ? generics[index] : GenericAttribute();
  }

  std::size_t element_count() const { return indices.empty() ? vertex_count : indices.size(); }
  std::size_t count() const { return primitives_in(topology, element_count()); }
  std::uint32_t vertex_of(std::size_t element) const {
    return indices.empty() ? static_cast<std::uint32_t>(element) : indices[element];
  }

  // Takes values, one for each vertex, and returns the view to put in an attribute.
  template <int n>
  Attribute own(std::vector<glm::vec<n, float>> values) {
    auto kept = std::make_shared<const std::vector<glm::vec<n, float>>>(std::move(values));
    owners.push_back(kept);
    return *kept;
  }
};

using PrimitivesHandle = std::shared_ptr<const Primitives>;

// Gives clusters to triangles that have bounds, and are many enough to gain from them.
void add_clusters(Primitives& primitives);

// Primitives like those of `base`, whose views can be replaced.
inline std::shared_ptr<Primitives> variant_of(const PrimitivesHandle& base) {
  auto variant = std::make_shared<Primitives>(*base);
  variant->owners = {base};
  return variant;
}

}  // namespace rc
