// What is a draw's own, as the kernels see it.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "frame/primitives.h"
#include "raster/layout.h"
#include "raster/plan/culling.h"
#include "raster/plan/state_plan.h"

namespace rc {
struct Draw;
}

namespace rc::raster {

// No vertex is further than this many pixels from the middle of its viewport, so edges are shorter
// than 2^23 subpixels, and their functions fit 32 bits.
inline constexpr int widest_guard_band = 16000;

// From normalised device coordinates to the window's.
struct ViewportPlan {
  ivec2 corner{0};  // the top left one, in pixels
  ivec2 size{0};
  vec2 guard_band{0};   // a bound on x/w and y/w
  float lowest_z = -1;  // likewise on z/w
  double near = 0;      // the depth there
  double depth_scale = 0;
  bool clips_depth = true;
  vec2 depth_bounds{0, max_depth};  // to which fragments are clamped
};

struct DrawPlan {
  const StatePlan* state = nullptr;
  const Primitives* primitives = nullptr;
  std::uint32_t instances = 1;
  std::uint32_t first_instance = 0;
  std::uint32_t triangles_per_id = 1;
  mat4 modelview{1};
  mat4 projection{1};
  mat4 to_clip{1};
  mat4 to_eye{1};         // from clip coordinates, for the G-buffer of a draw that has shaders
  mat3 normal_matrix{1};  // up to a positive scale, if normals are normalised
  ViewportPlan viewport;
  PixelBox bounds;          // what the pass, the viewport and the scissor leave
  bool is_trimmed = false;  // no fragment may lie outside the bounds, even one that none will see
  LiveRuns live_vertices;
  LiveRuns live_primitives;

  std::uint32_t first_slot = 0;
  std::uint32_t first_primitive = 0;  // in the pass
  std::optional<std::size_t> number;  // in the pass; a clear has none
  std::uint32_t id = 0;
  bool is_edges = false;
  PolygonOffset gbuffer_offset;
  std::atomic<std::uint64_t>* samples_passed = nullptr;
  bool hides_destination = false;  // a fragment that passed makes earlier ones pointless

  // Both are numbered instance by instance.
  std::size_t vertex_count() const { return std::size_t{instances} * primitives->vertex_count; }
  std::size_t primitive_count() const { return instances * primitives->count(); }
};

// All but the state and the numbers. False if nothing of the draw can show.
bool plan_draw(const Draw& draw, ivec2 pass_size, DrawPlan& plan);

// After vertex shading, for the instance whose vertices start at `first_slot`. Floats would be too
// coarse where a large triangle is cut, so fixed function works out its clip coordinates here, in
// double precision. A vertex shader's have a slot.
ShadedPrimitive assemble_primitive(const DrawPlan& draw, const Geometry& geometry,
                                   std::uint32_t first_slot, std::uint32_t number);

}  // namespace rc::raster
