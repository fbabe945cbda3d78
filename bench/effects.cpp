// The workloads beyond plain triangles.
#include <cmath>
#include <random>

#include "bench/props.h"
#include "bench/workloads.h"
#include "scenes/scene.h"

namespace rc::bench {
namespace {

constexpr DepthTest nearer{CompareFunc::less};

// From -1 to 1, and the same under every standard library.
vec3 scatter(std::mt19937& noise) {
  vec3 point;
  for (int axis = 0; axis < 3; ++axis)
    point[axis] = static_cast<float>(noise() >> 8) * 0x1p-23F - 1;
  return point;
}

TextureHandle leaf() {
  Image image(ivec2(128));
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const vec2 p = vec2(x, y) / 63.5F - 1.0F;
      const float inside = 0.7F * (1 - p.y * p.y) - std::abs(p.x);
      image.at(x, y) =
          to_rgba8({0.2F + 0.3F * p.y * p.y, 0.5F + inside / 2, 0.1F, 0.5F + 4 * inside});
    }
  }
  return make_texture(std::move(image));
}

// A box from the square at y = 0 down to y = -1, facing outward.
MeshHandle prism() {
  MeshData mesh{.indices = {0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 1, 3, 0, 3, 2,
                            4, 6, 7, 4, 7, 5, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3}};
  for (int corner = 0; corner < 8; ++corner) {
    mesh.positions.emplace_back((corner & 1) - 0.5, -(corner >> 1 & 1), (corner >> 2) - 0.5);
  }
  return make_mesh(std::move(mesh));
}

}  // namespace

Animation foliage() {
  std::mt19937 noise(1);
  MeshData mesh;
  for (std::uint32_t first = 0; first < 4 * 3000; first += 4) {
    const vec3 centre = scatter(noise) * vec3(2.5F, 1.4F, 2);
    const vec3 along = glm::normalize(scatter(noise));
    const vec3 across = glm::normalize(glm::cross(along, scatter(noise)));
    for (const vec2 uv : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)}) {
      mesh.positions.push_back(centre + 0.3F * (across * (uv.x - 0.5F) + along * (uv.y - 0.5F)));
      mesh.normals.push_back(glm::cross(across, along));
      mesh.uvs.push_back(uv);
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
  }
  FixedFunction shading{.lighting = lit_by({{.position = {-1, 2, 2, 0}}}), .units = {{leaf()}}};
  shading.lighting->two_side = true;
  const DrawState state{shading,
                        {.alpha_test = AlphaTest{CompareFunc::greater, 0.5F}, .depth = nearer}};
  return [state, leaves = primitives_of(std::move(mesh))](int index) {
    return frame_of({{.primitives = leaves,
                      .modelview = place({0, 0, -6}, index, {0, 1, 0}),
                      .projection = lens,
                      .state = state}},
                    {0.5F, 0.7F, 0.9F, 1});
  };
}

// Carmack's reverse: the scene in ambient light, both sides of each volume, then the lit scene.
Animation shadow_volumes() {
  const FixedFunction dark{vec4(0.3F), {}, {}, {}, {{waves(1, MinFilter::linear_mipmap_linear)}}};
  FixedFunction lit = dark;
  lit.lighting = lit_by({{.position = {0, 2, 1, 0}}});
  const auto counting = [](Cull cull, StencilOp op) {
    return DrawState{.ops = {.stencil = StencilTest{.zfail = op},
                             .depth = {CompareFunc::less, false},
                             .color_mask = {}},
                     .polygons = {cull}};
  };
  const std::array<Shared<DrawState>, 4> steps{
      DrawState{dark, {.depth = nearer}}, counting(Cull::front, StencilOp::incr_wrap),
      counting(Cull::back, StencilOp::decr_wrap),
      DrawState{
          lit, {.stencil = StencilTest{CompareFunc::equal}, .depth = {CompareFunc::equal, false}}}};
  return [steps, floor = square(vec2(14), vec2(6)), tile = square(vec2(0.5F), vec2(0.3F)),
          volume = prism()](int index) {
    const mat4 world = place({0, -1, -14}, 35, {1, 0, 0}) * place(dvec3(0), index, {0, 1, 0});
    const mat4 lying = place(dvec3(0), -90, {1, 0, 0});
    mat4 extruded(1);
    extruded[1] = {1, 5, 0.5F, 0};
    extruded[3].y = -0.02F;
    std::vector<Draw> draws;
    for (const Shared<DrawState>& step : steps) {
      const auto add = [&](const MeshHandle& mesh, const mat4& matrix) {
        draws.push_back({{}, primitives_of(mesh), world * matrix, lens, step});
      };
      const bool is_volume = !step->ops.color_mask[0];
      if (!is_volume) add(floor, lying);
      for (int i = 0; i < 64; ++i) {
        const ivec2 cell(i % 8, i / 8);
        const mat4 at =
            place({1.8 * (cell.x - 3.5), 2 + i % 3, 1.8 * (cell.y - 3.5)}, 13 * i, {0, 1, 0});
        add(is_volume ? volume : tile, at * (is_volume ? extruded : lying));
      }
    }
    return frame_of(std::move(draws));
  };
}

Animation lines_and_points(int count) {
  std::mt19937 noise(2);
  MeshData lines{.topology = Topology::lines};
  MeshData points{.topology = Topology::points};
  const MeshHandle path =
      torus(static_cast<int>(std::sqrt(count)), static_cast<int>(std::sqrt(count / 4)));
  for (std::size_t i = 0; i < path->positions.size(); ++i) {
    const vec4 color(path->normals[i] * 0.5F + 0.5F, 1);
    const vec3 root = path->positions[i] + scatter(noise) * 0.01F;
    lines.positions.insert(lines.positions.end(), {root, root + path->normals[i] * 0.02F});
    lines.colors.insert(lines.colors.end(), 2, color);
    points.positions.push_back(root * 1.5F);
    points.colors.push_back(color);
  }
  const DrawState state{.ops = {.depth = nearer}};
  return [state, meshes = std::array{primitives_of(std::move(lines)),
                                     primitives_of(std::move(points))}](int index) {
    const mat4 modelview = place({0, 0, -5}, 25 + index, {1, 0.6, 0.2});
    return frame_of(
        {{{}, meshes[0], modelview, lens, state}, {{}, meshes[1], modelview, lens, state}});
  };
}

Animation physically_based() {
  const Scene scene = parse_scene(R"({
    "image": {"size": [1920, 1080], "msaa": 4},
    "animation": {"frames": 90, "turntable": true},
    "camera": {"position": [0, 2, 4.5], "target": [0, -0.2, 0]},
    "environment": {"pattern": "studio"},
    "lights": [{"direction": [1, -2, -1], "shadow": true}],
    "textures": {"wall": {"pattern": "bricks"}},
    "objects": [
      {"mesh": "knot", "technique": "pbr",
       "material": {"diffuse": "#e0b060", "metallic": 1, "roughness": 0.4}},
      {"mesh": "plane", "technique": "pbr", "translate": [0, -1.2, 0], "rotate": [-90, 0, 0],
       "scale": 3, "material": {"base_map": "wall", "roughness": 0.7}}]})");
  return [scene](int index) { return scene.frame(index % 90); };
}

}  // namespace rc::bench
