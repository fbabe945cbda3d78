// A draw's state, simplified and compiled for the kernels. Draws that share a state share its plan.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "frame/rasterization.h"
#include "frame/shading.h"
#include "raster/plan/lighting_plan.h"
#include "raster/plan/pbr/pbr_plan.h"
#include "raster/plan/program.h"
#include "raster/plan/texture_plan.h"

namespace rc::raster {

// How a vertex gets a set of texture coordinates.
struct CoordinatePlan {
  int uv_set = 0;
  std::array<std::optional<TexGen>, 4> texgen;
  mat4 matrix{1};
  bool operator==(const CoordinatePlan&) const = default;
};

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
  bool operator==(const Tests&) const = default;
};

// What can differ between front and back faces. Lines and points are front faces.
struct FacePlan {
  PolygonMode shape = PolygonMode::fill;  // or what the topology has
  Tests early;
  Tests late;
  bool operator==(const FacePlan&) const = default;
};

struct StatePlan {
  // A vertex is its window position and then these, a slot each.
  std::vector<Varying> varyings;
  std::vector<CoordinatePlan> coordinates;
  std::vector<vec4> clip_planes;
  vec4 color{1};  // of a vertex that has none
  bool normalizes = true;
  bool lights_vertices = false;
  std::array<LightingPlan, 2> lighting;  // of front faces, and of back faces at the vertices
  PbrPlan pbr;
  bool has_back_colors = false;
  bool is_flat = false;
  std::uint8_t point_size_slot = 0;  // unless all points have one size

  PolygonRasterization polygons;
  LineRasterization lines;
  PointRasterization points;
  bool is_multisampled = false;  // coverage and depth differ between a pixel's samples
  std::uint8_t sample_mask = 0xF;
  std::array<FacePlan, 2> faces;
  bool faces_differ = false;

  TestOrder test_order = TestOrder::early;
  Program program;  // empty if the draw touches only depth and stencil
  std::vector<TexturePlan> textures;
  Fog fog;
  AlphaTest alpha_test;
  LogicOp logic_op = LogicOp::copy;
  std::uint32_t channels = 0;      // the bits of a colour that are written
  bool reads_destination = false;  // the order of a pixel's fragments matters
  bool hides_destination = false;  // as far as colours go

  std::uint32_t slots_per_vertex() const { return 1 + varyings.size(); }
};

}  // namespace rc::raster
