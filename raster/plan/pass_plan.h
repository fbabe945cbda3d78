// A render pass, as the kernels see it.
#pragma once

#include <cstdint>
#include <vector>

#include "frame/format.h"
#include "raster/plan/draw_plan.h"
#include "raster/plan/output_plan.h"

namespace rc::raster {

class Buffer;

struct AttachmentPlan {
  Buffer* buffer = nullptr;  // to start from, if not from `clear_value`
  PackedSample clear_value{};
  BufferFormat format = BufferFormat::rgba8;  // in which it is drawn
  bool is_used = false;
  bool is_written = false;
  bool is_drawn_in_place = false;  // it is written, and stored
};

struct PassPlan {
  ivec2 size{0};
  ivec2 tiles{0};
  int samples = 1;
  std::array<int, most_samples> sample_y{};  // the standard pattern's, or its mirror image's
  bool has_centres = false;                  // see centres.h
  bool has_float_depth = false;
  std::vector<AttachmentPlan> colors;
  AttachmentPlan depth;
  AttachmentPlan stencil;
  OutputPlan output;
  int register_count = 0;

  std::vector<DrawPlan> draws;                 // with the clears, and without those out of view
  std::vector<std::size_t> primitives_before;  // each draw, and after the last
  std::vector<std::size_t> vertices_before;    // likewise
  std::size_t vertex_slots = 0;

  bool has_sample_masks() const { return samples > 1 || has_centres; }
};

}  // namespace rc::raster
