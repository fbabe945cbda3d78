#include "bench/props.h"

#include <random>

namespace rc::bench {

mat4 place(const dvec3& position, double degrees, const dvec3& axis, double scale) {
  dmat4 matrix = rotation(degrees, glm::normalize(axis)) * dmat4(glm::dmat3(scale));
  matrix[3] = dvec4(position, 1);
  return matrix;
}

TextureHandle waves(int seed, MinFilter filter, vec4 middle, vec4 depth) {
  std::mt19937 noise(seed);
  Image image(ivec2(512));
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      vec4 wave;
      for (int c = 0; c < 4; ++c) {
        const int phase = x * (2 + (seed + c) % 5) + y * (7 - (seed + 2 * c) % 6);
        wave[c] = static_cast<float>(0.85 * sin_degrees(phase * 360.0 / 512) +
                                     0.01 * static_cast<double>(noise() % 16));
      }
      image.at(x, y) = to_rgba8(middle + depth * wave);
    }
  }
  return make_texture(std::move(image), TextureFormat::rgba, {.min_filter = filter});
}

MeshHandle square(vec2 half_size, vec2 repeats) {
  MeshData mesh{.indices = {0, 1, 2, 0, 2, 3}};
  for (const vec2 corner : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)}) {
    mesh.positions.emplace_back((2.0F * corner - 1.0F) * half_size, 0);
    mesh.uvs.push_back(corner * repeats);
  }
  return make_mesh(std::move(mesh));
}

MeshHandle torus(int around, int across) {
  MeshData mesh;
  for (int j = 0; j <= across; ++j) {
    for (int i = 0; i <= around; ++i) {
      const vec2 uv = vec2(i, j) / vec2(around, across);
      const vec3 outward(cos_degrees(360 * uv.x), sin_degrees(360 * uv.x), 0);
      const vec3 normal(dvec3(outward) * cos_degrees(360 * uv.y) +
                        dvec3(0, 0, sin_degrees(360 * uv.y)));
      mesh.positions.push_back(outward + 0.5F * normal);
      mesh.normals.push_back(normal);
      mesh.tangents.emplace_back(-outward.y, outward.x, 0, 1);
      mesh.uvs.push_back(uv * vec2(3, 1));
      if (i == around || j == across) continue;
      const std::uint32_t a = j * (around + 1) + i;
      const std::uint32_t b = a + around + 1;
      mesh.indices.insert(mesh.indices.end(), {a, a + 1, b + 1, a, b + 1, b});
    }
  }
  return make_mesh(std::move(mesh));
}

Lighting lit_by(std::vector<Light> lights) {
  return {std::make_shared<Lights>(Lights{.sources = std::move(lights)}),
          {.diffuse = {0.8F, 0.6F, 0.4F, 1}, .specular = vec3(0.5F), .shininess = 30}};
}

Frame frame_of(std::vector<Draw> draws, vec4 background) {
  Frame frame{.size = full_hd, .background = background};
  frame.add_picture_pass(std::move(draws));
  return frame;
}

}  // namespace rc::bench
