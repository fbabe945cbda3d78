#include "scenes/meshes/shapes.h"

#include <algorithm>
#include <array>

#include "scenes/textures/patterns/noise.h"

namespace rc {
namespace {

struct GridVertex {
  dvec3 position;
  dvec3 normal;
};

// Adds vertex_at(i, j) at UV (i, j) / segments, and splits each cell from (0, 0) to (1, 1).
template <class VertexAt>
MeshData with_grid(MeshData mesh, ivec2 segments, VertexAt vertex_at) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  const std::uint32_t stride = segments.x + 1;
  const std::size_t count = first + std::size_t{stride} * (segments.y + 1);
  mesh.positions.reserve(count);
  mesh.normals.reserve(count);
  mesh.uvs.reserve(count);
  mesh.indices.reserve(mesh.indices.size() + std::size_t{6} * segments.x * segments.y);
  for (int j = 0; j <= segments.y; ++j) {
    for (int i = 0; i <= segments.x; ++i) {
      const GridVertex vertex = vertex_at(i, j);
      mesh.positions.emplace_back(vertex.position);
      mesh.normals.emplace_back(vertex.normal);
      mesh.uvs.push_back(vec2(i, j) / vec2(segments));
      if (i == segments.x || j == segments.y) continue;
      const std::uint32_t corner = first + j * stride + i;
      for (const std::uint32_t step : {0U, 1U, stride + 1, 0U, stride + 1, stride}) {
        mesh.indices.push_back(corner + step);
      }
    }
  }
  return mesh;
}

struct Angle {
  double sin;
  double cos;
};

// From 0 to `degrees`, both included.
std::vector<Angle> sweep(double degrees, int steps) {
  std::vector<Angle> angles(steps + 1);
  for (int i = 0; i <= steps; ++i) {
    angles[i] = {sin_degrees(degrees * i / steps), cos_degrees(degrees * i / steps)};
  }
  return angles;
}

// Turns a profile about the y axis. profile(j) lies in the xy plane, with x as the radius.
template <class Profile>
MeshData with_revolution(MeshData mesh, ivec2 segments, Profile profile) {
  const std::vector<Angle> around = sweep(360, segments.x);
  return with_grid(std::move(mesh), segments, [&](int i, int j) {
    const auto turned = [angle = around[i]](const dvec3& v) {
      return dvec3(-v.x * angle.sin, v.y, -v.x * angle.cos);
    };
    const GridVertex vertex = profile(j);
    return GridVertex{turned(vertex.position), turned(vertex.normal)};
  });
}

MeshData with_face(MeshData mesh, ivec2 segments, dvec3 centre, dvec3 s, dvec3 t) {
  return with_grid(std::move(mesh), segments, [&](int i, int j) {
    // Whole numbers first, so that faces meet exactly whichever way their edges run.
    const double along_s = (2.0 * i - segments.x) / segments.x;
    const double along_t = (2.0 * j - segments.y) / segments.y;
    return GridVertex{centre + along_s * s + along_t * t, glm::cross(s, t)};
  });
}

MeshData build_cube(ivec2 segments) {
  const dvec3 x(1, 0, 0);
  const dvec3 y(0, 1, 0);
  const dvec3 z(0, 0, 1);
  const std::array<std::array<dvec3, 3>, 6> faces{
      {{z, x, y}, {-z, -x, y}, {y, x, -z}, {-y, -x, -z}, {x, -z, y}, {-x, z, y}}};
  MeshData mesh;
  for (const auto& [n, s, t] : faces) mesh = with_face(std::move(mesh), segments, n, s, t);
  return mesh;
}

MeshData build_plane(ivec2 segments) {
  return with_face({}, segments, dvec3(0), {1, 0, 0}, {0, 1, 0});
}

MeshData build_sphere(ivec2 segments) {
  const std::vector<Angle> up = sweep(180, segments.y);
  return with_revolution({}, segments, [&](int j) {
    const dvec3 point(up[j].sin, -up[j].cos, 0);
    return GridVertex{point, point};
  });
}

MeshData build_torus(ivec2 segments) {
  const std::vector<Angle> tube = sweep(360, segments.y);
  return with_revolution({}, segments, [&](int j) {
    const dvec3 normal(-tube[j].cos, -tube[j].sin, 0);
    return GridVertex{dvec3(0.7, 0, 0) + 0.3 * normal, normal};
  });
}

MeshData build_cylinder(ivec2 segments) {
  MeshData mesh;
  const auto add_band = [&](dvec3 from, dvec3 to, dvec3 normal) {
    mesh = with_revolution(std::move(mesh), segments, [&](int j) {
      return GridVertex{from + (to - from) * (1.0 * j / segments.y), normal};
    });
  };
  add_band({0, -1, 0}, {1, -1, 0}, {0, -1, 0});
  add_band({1, -1, 0}, {1, 1, 0}, {1, 0, 0});
  add_band({1, 1, 0}, {0, 1, 0}, {0, 1, 0});
  return mesh;
}

// A tube about the trefoil (sin t + 2 sin 2t, 2 cos 2t - cos t, lift sin 3t), shrunk to fit.
MeshData build_knot(ivec2 segments) {
  constexpr double lift = 1.15;
  constexpr double radius = 0.62;
  const std::vector<Angle> along = sweep(360, segments.x);
  const std::vector<Angle> tube = sweep(360, segments.y);
  return with_grid({}, segments, [&](int i, int j) {
    const Angle a = along[i % segments.x];
    const Angle b = along[2 * i % segments.x];
    const Angle c = along[3 * i % segments.x];
    const dvec3 centre(a.sin + 2 * b.sin, 2 * b.cos - a.cos, lift * c.sin);
    const dvec3 forward =
        glm::normalize(dvec3(a.cos + 4 * b.cos, a.sin - 4 * b.sin, 3 * lift * c.cos));
    const dvec3 level = glm::normalize(dvec3(forward.y, -forward.x, 0));
    const dvec3 normal = level * tube[j].cos + glm::cross(level, forward) * tube[j].sin;
    return GridVertex{(centre + radius * normal) / (3 + radius), normal};
  });
}

// Ridged noise under a dome: mountains in the middle, and a rim at y = 0.
std::vector<double> terrain_heights(ivec2 segments) {
  const ivec2 size = segments + 1;
  std::vector<double> heights(static_cast<std::size_t>(size.x) * size.y);
  for (int octave = 0; octave < 4; ++octave) {
    const Noise noise(size, 4 << octave, 11 + octave);
    const double weight = 0.6 / (1 << octave) / (1 + 0.15 * octave);
    for (int j = 0; j < size.y; ++j) {
      for (int i = 0; i < size.x; ++i) {
        const glm::dvec2 place = 2.0 * glm::dvec2(i, j) / glm::dvec2(segments) - 1.0;
        const double dome = (1 - place.x * place.x) * (1 - place.y * place.y);
        const double ridge = 1 - std::abs(2 * noise.at(i, j) - 1);
        heights[static_cast<std::size_t>(j) * size.x + i] += 0.8 * weight * ridge * ridge * dome;
      }
    }
  }
  return heights;
}

MeshData build_terrain(ivec2 segments) {
  const std::vector<double> heights = terrain_heights(segments);
  const auto point = [&](int i, int j) {
    const ivec2 cell = glm::clamp(ivec2(i, j), ivec2(0), segments);
    return dvec3(2.0 * cell.x / segments.x - 1,
                 heights[static_cast<std::size_t>(cell.y) * (segments.x + 1) + cell.x],
                 1 - 2.0 * cell.y / segments.y);
  };
  return with_grid({}, segments, [&](int i, int j) {
    const dvec3 normal =
        glm::cross(point(i + 1, j) - point(i - 1, j), point(i, j + 1) - point(i, j - 1));
    return GridVertex{point(i, j), glm::normalize(normal)};
  });
}

}  // namespace

std::span<const Shape> shapes() {
  static const Shape table[] = {
      {"cube", build_cube, {1, 1}, {1, 1}, 6},          {"plane", build_plane, {1, 1}, {1, 1}},
      {"sphere", build_sphere, {48, 24}, {3, 2}},       {"torus", build_torus, {64, 32}, {3, 3}},
      {"cylinder", build_cylinder, {48, 1}, {3, 1}, 3}, {"knot", build_knot, {192, 24}, {7, 3}},
      {"terrain", build_terrain, {96, 96}, {1, 1}},
  };
  return table;
}

}  // namespace rc
