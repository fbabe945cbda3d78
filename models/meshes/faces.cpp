// The time goes into divisions and roots. So triangles are taken a batch at a time, through short
// loops without branches, which compilers turn into vector code.
#include "models/meshes/faces.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>

#include "models/parallel.h"

namespace rc::models {
namespace {

constexpr std::size_t face_batch = 32;

using Scalars = std::array<double, face_batch>;

struct Vectors {
  Scalars x, y, z;

  // What is added is too small to change any length but zero.
  void normalize(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const double length =
          std::sqrt(x[i] * x[i] + y[i] * y[i] + z[i] * z[i]) + std::numeric_limits<double>::min();
      x[i] /= length;
      y[i] /= length;
      z[i] /= length;
    }
  }
};

Vectors cross_products(const Vectors& a, const Vectors& b, std::size_t count) {
  Vectors products;
  for (std::size_t i = 0; i < count; ++i) {
    products.x[i] = a.y[i] * b.z[i] - b.y[i] * a.z[i];
    products.y[i] = a.z[i] * b.x[i] - b.z[i] * a.x[i];
    products.z[i] = a.x[i] * b.y[i] - b.x[i] * a.y[i];
  }
  return products;
}

// At the corners where unit edges arrive and leave.
Scalars angles_between(const Vectors& in, const Vectors& out, std::size_t count) {
  Scalars cosines;
  Scalars angles;
  for (std::size_t i = 0; i < count; ++i) {
    cosines[i] = -(out.x[i] * in.x[i] + out.y[i] * in.y[i] + out.z[i] * in.z[i]);
    angles[i] = std::min(std::abs(cosines[i]), 1.0);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const double sign = std::copysign(1.0, cosines[i] + 0.0);
    angles[i] = (1 - sign) * (std::numbers::pi / 2) + sign * rough_arc_cosine(angles[i]);
  }
  return angles;
}

void measure_faces(const vec3* positions, const std::uint32_t* corners, std::span<Face> faces) {
  const std::size_t count = faces.size();
  std::array<Vectors, 3> edges;
  for (std::size_t i = 0; i < count; ++i, corners += 3) {
    for (int k = 0; k < 3; ++k) {
      const vec3& from = positions[corners[k]];
      const vec3& to = positions[corners[(k + 1) % 3]];
      edges[k].x[i] = double{to.x} - from.x;
      edges[k].y[i] = double{to.y} - from.y;
      edges[k].z[i] = double{to.z} - from.z;
    }
  }
  Vectors normals = cross_products(edges[0], edges[1], count);
  normals.normalize(count);
  for (std::size_t i = 0; i < count; ++i)
    faces[i].normal = {normals.x[i], normals.y[i], normals.z[i]};
  for (Vectors& edge : edges) edge.normalize(count);
  for (int k = 0; k < 3; ++k) {
    const Scalars angles = angles_between(edges[(k + 2) % 3], edges[k], count);
    for (std::size_t i = 0; i < count; ++i) faces[i].angles[k] = static_cast<float>(angles[i]);
  }
}

}  // namespace

LargeVector<Face> faces_of(const MeshData& mesh) {
  LargeVector<Face> faces(mesh.indices.size() / 3);
  in_pieces(faces.size(), [&](Piece piece) {
    for (std::size_t i = piece.begin; i < piece.end; i += face_batch) {
      measure_faces(mesh.positions.data(), &mesh.indices[3 * i],
                    {&faces[i], std::min(face_batch, piece.end - i)});
    }
  });
  return faces;
}

}  // namespace rc::models
