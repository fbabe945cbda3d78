// The seam between front ends and backends: an ordered list of render passes.
#pragma once

#include <cstddef>
#include <vector>

#include "frame/render_pass.h"
#include "images/image.h"

namespace rc {

// The last pass's first colours are the picture.
struct Frame {
  ivec2 size{640, 480};
  int sample_grid = 1;          // 1 to 4: the last pass is this many times larger than `size`
  vec4 background{0, 0, 0, 1};  // with straight alpha
  float lod_bias = 0;           // added to every mip level of detail
  std::vector<RenderPass> passes;

  Rgba8 clear_color() const { return to_rgba8({vec3(background) * background.a, background.a}); }
  bool is_opaque() const { return clear_color().a == 255; }
  bool has_gbuffer() const;

  // Appends a pass of the picture's size that starts from the background.
  RenderPass& add_picture_pass(std::vector<Draw> draws = {});

  // Draws are numbered through all the passes.
  std::size_t draw_count() const;
  const Draw& draw(std::size_t number) const;
  std::size_t pass_of(std::size_t number) const;
};

// The frame with only its first `count` draws, and the clears before the next. All passes stay.
Frame first_draws(Frame frame, std::size_t count);

// A frame whose picture shows what a pass of this one holds at its end: its colours or, if it keeps
// only depth, that in grey.
Frame view_of_pass(Frame frame, std::size_t pass);

// Throws an InputError, which starts with the draw's label, for whatever GL would reject or leave
// undefined. Backends take only frames that pass.
void validate(const Frame& frame);
void validate_size(const Frame& frame);  // only that of its picture

// What a frame's PNG holds: alpha is 255 under an opaque background, and otherwise straight.
Image to_picture(Image colors, const Frame& frame);

}  // namespace rc
