// A draw's state, simplified and compiled for the kernels.
#pragma once

#include <cstdint>
#include <vector>

#include "frame/frame.h"
#include "raster/plan/lighting_plan.h"
#include "raster/plan/program.h"

namespace rc::raster {

// When the depth and stencil tests run. An alpha test must come first, so their writes wait for it.
enum class TestOrder : std::uint8_t {
  early,
  early_reject_then_late,  // what fails the depth test now would also fail it later
  late,
};

struct DrawPlan {
  const Draw* draw = nullptr;
  bool is_in_view = true;  // if not, nothing below is set
  mat4 to_clip{1};
  mat3 normal_matrix{1};  // up to a positive scale

  // A vertex is its window position and then these, a slot each.
  std::vector<Varying> varyings;
  std::uint32_t first_slot = 0;
  std::uint32_t first_triangle = 0;  // in the frame
  bool is_flat = false;
  bool has_back_colors = false;
  LightingPlan lighting;

  TestOrder test_order = TestOrder::early;
  Program program;                 // empty if the draw touches only depth and stencil
  bool reads_destination = false;  // the order of a pixel's fragments matters
  bool hides_destination = false;  // a fragment that passed makes earlier ones pointless

  std::uint32_t slots_per_vertex() const { return 1 + varyings.size(); }
};

// Keeps the plan's allocations. A recording plan runs every stage for every fragment.
void plan_draw(const Draw& draw, bool recording, DrawPlan& plan);

}  // namespace rc::raster
