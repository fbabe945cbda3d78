#include "bench/workloads.h"

#include <cmath>

#include "bench/props.h"
#include "scenes/scene.h"

namespace rc::bench {
namespace {

Animation emboss_cube() {
  return [scene = load_scene({.technique = "emboss", .size = full_hd, .turntable = 90})](
             int index) { return scene.frame(index % 90); };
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

Animation textured_torus() {
  const FixedFunction shading{.lighting = lit_by({{.position = {-3, 3, 0, 1}}}),
                              .units = {{.texture = waves(1, MinFilter::linear_mipmap_linear)}}};
  return [shading, mesh = torus(96, 48)](int index) {
    return frame_of({tumbling(mesh, index, shading)});
  };
}

std::span<const Workload> workloads() {
  static constexpr auto all = std::to_array<Workload>({
      {"Emboss cube", emboss_cube},
      {"Six blended layers", blended_layers},
      {"Four combined units", combined_units},
      {"Trilinear floor in fog", foggy_floor},
      {"A million lit triangles", [] { return lit_triangles(1'000'000); }},
      {"2,000 small objects", [] { return small_objects(2000); }},
      // A sharp highlight amplifies the rounding of a normal map's texels.
      {"Normal-mapped Cook-Torrance", bumpy_metal, 12},
      {"Alpha-tested foliage", foliage},
      {"Stencil shadow volumes", shadow_volumes},
      {"pbr, environment, shadow, MSAA", physically_based},
      {"A million lines and points", [] { return lines_and_points(1'000'000); }},
  });
  return all;
}

}  // namespace rc::bench
