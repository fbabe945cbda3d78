#include "bench/workloads.h"

#include <cmath>
#include <random>

#include "frame/mesh.h"
#include "scenes/scene.h"

namespace rc::bench {
namespace {

constexpr ivec2 full_hd(1920, 1080);
const mat4 lens = perspective(45, 16.0 / 9, 0.5, 200);

mat4 place(const dvec3& position, double degrees, const dvec3& axis, double scale = 1) {
  dmat4 matrix = rotation(degrees, glm::normalize(axis)) * dmat4(glm::dmat3(scale));
  matrix[3] = dvec4(position, 1);
  return matrix;
}

// Waves of colour with a little noise, 512 texels square.
TextureHandle waves(int seed, MinFilter filter, vec4 middle = vec4(0.5F), vec4 depth = vec4(0.4F)) {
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

Animation emboss_cube() {
  return [scene = load_scene({.technique = "emboss", .size = full_hd, .turntable = 90})](
             int index) { return scene.frame(index % 90); };
}

Frame frame_of(std::vector<Draw> draws, vec4 background = {0, 0, 0, 1}) {
  Frame frame{.size = full_hd, .background = background};
  frame.add_picture_pass(std::move(draws));
  return frame;
}

// Fills the view at any turn.
Draw backdrop(const MeshHandle& mesh, double degrees, std::vector<TextureUnit> units) {
  return {.primitives = primitives_of(mesh),
          .modelview = place({0, 0, -2}, degrees, {0, 0, 1}),
          .projection = lens,
          .state = DrawState{FixedFunction{.units = std::move(units)}}};
}

std::vector<TextureHandle> several_waves(int count) {
  std::vector<TextureHandle> textures(count);
  for (int i = 0; i < count; ++i) textures[i] = waves(i, MinFilter::linear);
  return textures;
}

Animation blended_layers() {
  return [mesh = square(vec2(2), vec2(3)), textures = several_waves(6)](int index) {
    std::vector<Draw> draws;
    for (int layer = 0; layer < 6; ++layer) {
      Draw draw = backdrop(mesh, (index + 1) * (layer - 2.5), {{.texture = textures[layer]}});
      draw.state.edit().ops.blend = Blend{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha};
      draws.push_back(draw);
    }
    return frame_of(std::move(draws));
  };
}

Animation combined_units() {
  return [mesh = square(vec2(2), vec2(3)), textures = several_waves(4)](int index) {
    const std::array funcs{CombineFunc::replace, CombineFunc::modulate, CombineFunc::add_signed,
                           CombineFunc::interpolate};
    std::vector<TextureUnit> units(4);
    for (int i = 0; i < 4; ++i) {
      units[i] = {.texture = textures[i],
                  .matrix = place({0.01 * index, 0, 0}, 20 * i, {0, 0, 1}),
                  .env = TextureEnv::combine,
                  .color = vec4(0.4F),
                  .rgb = {.combine = funcs[i]}};
    }
    return frame_of({backdrop(mesh, index + 1, units)});
  };
}

Animation foggy_floor() {
  return [mesh = square(vec2(60), vec2(40)),
          texture = waves(1, MinFilter::linear_mipmap_linear)](int index) {
    const Fog fog{.mode = FogMode::exp2, .color = {0.6F, 0.7F, 0.8F, 1}, .density = 0.03F};
    const Draw floor{
        .primitives = primitives_of(mesh),
        .modelview =
            place({0, -1.5, 0}, -70, {1, 0, 0}) * place({0.02 * index, 60, 0}, 0, {0, 0, 1}),
        .projection = lens,
        .state = DrawState{.shading = FixedFunction{.units = {{.texture = texture}}}, .fog = fog}};
    return frame_of({floor}, fog.color);
  };
}

Draw tumbling(const MeshHandle& mesh, int index, Shading shading) {
  return {.primitives = primitives_of(mesh),
          .modelview = place({0, 0, -3.8}, 25 + index, {1, 0.6, 0.2}),
          .projection = lens,
          .state = DrawState{.shading = std::move(shading), .polygons = {Cull::back}}};
}

Animation bumpy_metal() {
  const LightingModel metal{
      .lighting =
          lit_by({{.position = {-3, 3, 0, 1}}, {.position = {4, 0, -1, 1}, .diffuse = vec3(0.4F)}}),
      .highlight = Highlight::cook_torrance,
      .base_map =
          waves(1, MinFilter::linear_mipmap_linear, {0.7F, 0.7F, 0.7F, 1}, {0.3F, 0.3F, 0.3F, 0}),
      .normal_map =
          waves(2, MinFilter::linear_mipmap_linear, {0.5F, 0.5F, 0.95F, 1}, {0.15F, 0.15F, 0, 0})};
  return
      [metal, mesh = torus(96, 48)](int index) { return frame_of({tumbling(mesh, index, metal)}); };
}

}  // namespace

Animation lit_triangles(int count) {
  const int across = static_cast<int>(std::sqrt(count / 4));
  const FixedFunction shading{.lighting = lit_by({{.position = {-3, 3, 0, 1}}})};
  return [shading, mesh = torus(2 * across, across)](int index) {
    return frame_of({tumbling(mesh, index, shading)});
  };
}

Animation small_objects(int count) {
  const Frame cube =
      parse_scene(R"({"objects": [{"mesh": "cube", "technique": "lambert"}]})").frame(0);
  const Lighting lighting = lit_by({{.position = {-1, 1, 2, 0}}});
  std::vector<Shared<DrawState>> looks(8);
  for (int i = 0; i < 8; ++i) {
    const FixedFunction shading{.lighting = lighting,
                                .units = {{.texture = waves(i, MinFilter::linear_mipmap_linear)}}};
    looks[i] = DrawState{.shading = shading, .polygons = {Cull::back}};
  }
  return [count, looks, mesh = cube.draw(0).primitives](int index) {
    const int columns = static_cast<int>(std::sqrt(count * 1.8));
    const double spacing = 14.0 / columns;
    std::vector<Draw> draws;
    for (int i = 0; i < count; ++i) {
      const glm::dvec2 cell = ivec2(i % columns, i / columns);
      const dvec3 position(cell * spacing - glm::dvec2(7, 3.9), -10);
      draws.push_back(
          {.primitives = mesh,
           .modelview = place(position, 3 * index + 7 * i, {1, i % 5, 1}, 0.3 * spacing),
           .projection = lens,
           .state = looks[i % 8]});
    }
    return frame_of(std::move(draws));
  };
}

std::span<const Workload> workloads() {
  static constexpr std::array<Workload, 7> all{{
      {"Emboss cube", emboss_cube},
      {"Six blended layers", blended_layers},
      {"Four combined units", combined_units},
      {"Trilinear floor in fog", foggy_floor},
      {"A million lit triangles", [] { return lit_triangles(1'000'000); }},
      {"2,000 small objects", [] { return small_objects(2000); }},
      // A sharp highlight amplifies the rounding of a normal map's texels.
      {"Normal-mapped Cook-Torrance", bumpy_metal, 12},
  }};
  return all;
}

}  // namespace rc::bench
