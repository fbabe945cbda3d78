#pragma once

#include <cstdint>
#include <span>

#include "frame/draw.h"
#include "raster/plan/pass_plan.h"

namespace rc::raster {

class BufferPool;

// All that a state's plan depends on in a draw.
struct DrawSignature {
  Topology topology = Topology::triangles;
  bool has_colors = false;
  bool has_secondary_colors = false;
  bool is_counted = false;
  bool has_id = false;
  bool has_eye_w = false;        // other than 1, where that matters to the G-buffer
  std::uint8_t sets_with_q = 0;  // a bit for each set of texture coordinates
  bool operator==(const DrawSignature&) const = default;
};

DrawSignature signature_of(const Draw& draw);

// All that it depends on in a pass.
struct PlanContext {
  BufferPool& buffers;
  const OutputPlan& output;
  int samples = 1;
  float lod_bias = 0;
  std::span<const ColorAttachment> colors;
  bool keeps_colors = true;
  bool is_recording = false;     // every stage runs for every fragment, and tells a probe
  const Clear* clear = nullptr;  // what the state draws, if it is no draw's
};

// Both keep the plan's allocations. The second plans only vertices, with all their varyings.
void plan_state(const DrawState& state, DrawSignature signature, const PlanContext& context,
                ProgramCache& programs, StatePlan& plan);
void plan_feedback(const DrawState& state, BufferPool& buffers, StatePlan& plan);

}  // namespace rc::raster
