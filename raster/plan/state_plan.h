// A draw's state, simplified and compiled for the kernels. Draws that share a state share its plan.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "frame/rasterization.h"
#include "frame/shading.h"
#include "raster/plan/color_writes.h"
#include "raster/plan/executable.h"
#include "raster/plan/shaders/shader_plan.h"
#include "raster/plan/uniforms.h"

namespace rc::raster {

// The varyings that the vertex stage can write, by location.
namespace location {
enum : std::uint8_t {
  colors,  // primary and secondary
  back_colors,
  fog_distance,
  position,
  normal,  // and then z in eye space
  tangent,
  bitangent,
  point_size,
  clip_position,  // these only after a vertex shader
  clip_distances,
  texcoords = clip_distances + 2,  // and one more for each further one of the uniforms' coordinates
};
inline constexpr int ports = 64;  // plus the port that a fragment shader reads
}  // namespace location

// When the depth and stencil tests run. Whatever discards fragments must come first, so their
// writes wait for it.
enum class TestOrder : std::uint8_t {
  early,
  early_reject_then_late,  // what fails the depth test now would also fail it later
  late,
};

struct Tests {
  std::optional<StencilTest> stencil;
  DepthTest depth{CompareFunc::always, false};

  bool uses_depth() const { return depth.write || depth.func != CompareFunc::always; }
  bool any() const { return stencil || uses_depth(); }
  bool operator==(const Tests&) const = default;
};

// What can differ between front and back faces. Lines and points are front faces.
struct FacePlan {
  PolygonMode shape = PolygonMode::fill;  // or what the topology has
  Tests early;
  Tests late;
  bool operator==(const FacePlan&) const = default;
};

// Where one of a fragment shader's ports comes from.
struct FragmentInput {
  std::uint16_t slot = 0;  // 0 if not from the vertices
  shader::Interpolation interpolation = shader::Interpolation::smooth;
  bool is_two_sided = false;
  bool is_sprite = false;  // a point has its own coordinates instead
};

struct StatePlan {
  const Executable* program = nullptr;  // shared with the states that differ only in their data
  Uniforms uniforms;

  // A vertex is its window position and then these, a slot each.
  std::vector<Varying> varyings;
  Varying colors;                    // as a program that reads them declares them
  std::uint8_t point_size_slot = 0;  // unless all points have one size
  bool normalizes = true;
  bool lights_vertices = false;

  ShaderPlan vertex_shader;
  ShaderPlan fragment_shader;
  std::vector<FragmentInput> fragment_inputs;  // for each of its bytecode's
  std::uint8_t clip_slot = 0;       // the clip coordinates; those after it have the distances
  std::uint8_t clip_distances = 0;  // a bit for each of the shader's own that clips
  bool clamps_vertex_colors = true;
  bool is_sized_by_shader = false;
  bool flips_y = false;

  PolygonRasterization polygons;
  LineRasterization lines;
  PointRasterization points;
  bool first_vertex_provokes = false;
  bool is_multisampled = false;  // coverage and depth differ between a pixel's samples
  std::uint8_t sample_mask = 0xF;
  std::array<FacePlan, 2> faces;
  bool faces_differ = false;

  TestOrder test_order = TestOrder::early;

  ColorWrites writes;
  bool hides_destination = false;  // as far as colours go

  std::uint32_t slots_per_vertex() const { return 1 + varyings.size(); }

  // To the planes that clip after a vertex shader.
  int distance_count() const {
    return clip_distances != 0 ? std::popcount(clip_distances)
                               : static_cast<int>(uniforms.clip_planes.size());
  }
};

}  // namespace rc::raster
