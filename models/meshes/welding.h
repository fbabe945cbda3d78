// Finding vertices that are equal.
#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "models/meshes/primitive.h"

namespace rc::models {

// Of a vector of floats. Adding zero makes -0 and +0 alike, as they are to ==.
template <class Vector>
std::uint64_t hash_of(const Vector& vector, std::uint64_t hash = 0) {
  for (int i = 0; i < Vector::length(); ++i) {
    hash =
        std::rotl((hash ^ std::bit_cast<std::uint32_t>(vector[i] + 0.0F)) * 0x9E3779B97F4A7C15, 29);
  }
  return hash * 0xBF58476D1CE4E5B9;
}

// For each item, the first that is equal to it.
Indices first_equal(const std::vector<vec3>& positions);
Indices first_equal(const std::vector<std::uint64_t>& keys);

// Merges the vertices that are equal in every attribute.
void weld(Primitive& mesh);

// Makes vertices of a file's corners, each of which names a position and has something Extra. It
// looks only at the last few with that position, so some equal ones may stay apart.
template <class Extra>
class CornerWelder {
 public:
  struct Vertex {
    std::uint32_t position;
    std::uint32_t earlier;  // with the same position
    Extra extra;
  };

  explicit CornerWelder(std::size_t position_count) : latest_(position_count, no_index) {}

  void reserve(std::size_t corners) { vertices_.reserve(std::min(corners, 2 * latest_.size())); }

  std::uint32_t add(std::uint32_t position, const Extra& extra) {
    std::uint32_t found = latest_[position];
    for (int tries = 0; found != no_index && tries < 8; ++tries) {
      if (vertices_[found].extra == extra) return found;
      found = vertices_[found].earlier;
    }
    vertices_.push_back({position, latest_[position], extra});
    return latest_[position] = vertices_.size() - 1;
  }

  // The next corner starts another mesh.
  LargeVector<Vertex> take() {
    for (const Vertex& vertex : vertices_) latest_[vertex.position] = no_index;
    return std::exchange(vertices_, {});
  }

 private:
  Indices latest_;
  LargeVector<Vertex> vertices_;
};

}  // namespace rc::models
