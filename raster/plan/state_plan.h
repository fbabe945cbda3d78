// A draw's state, simplified and compiled for the kernels. Draws that share a state share its plan.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "frame/rasterization.h"
#include "frame/shading.h"
#include "raster/plan/color_writes.h"
#include "raster/plan/executable.h"
#include "raster/plan/uniforms.h"

namespace rc::raster {

// The varyings that the fixed-function vertex stage can write, by location.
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
  texcoords,  // and one more for each further one of the uniforms' coordinates
};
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
  const Executable* program = nullptr;  // shared with the states that differ only in their data
  Uniforms uniforms;

  // A vertex is its window position and then these, a slot each.
  std::vector<Varying> varyings;
  Varying colors;                    // as a program that reads them declares them
  std::uint8_t point_size_slot = 0;  // unless all points have one size
  bool normalizes = true;
  bool lights_vertices = false;

  PolygonRasterization polygons;
  LineRasterization lines;
  PointRasterization points;
  bool is_multisampled = false;  // coverage and depth differ between a pixel's samples
  std::uint8_t sample_mask = 0xF;
  std::array<FacePlan, 2> faces;
  bool faces_differ = false;

  TestOrder test_order = TestOrder::early;

  ColorWrites writes;
  bool hides_destination = false;  // as far as colours go

  std::uint32_t slots_per_vertex() const { return 1 + varyings.size(); }
};

}  // namespace rc::raster
