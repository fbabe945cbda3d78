// From a context's state to draws, and from draws to pixels.
#pragma once

#include <memory>
#include <vector>

#include "frame/render_pass.h"
#include "gl_driver/api/errors.h"
#include "raster/buffer.h"

namespace rc::gl {

struct Context;

struct ColorTarget {
  TexelsHandle buffer;
  BufferFormat format = BufferFormat::rgba8;  // in which it is drawn
  int draw_buffer = 0;
  bool has_alpha = true;  // if not, blending takes it for 1, and anything may be written there
  bool operator==(const ColorTarget&) const = default;
};

// What draws and clears go into. Any buffer may be missing; the others have this size and samples.
struct Target {
  std::vector<ColorTarget> colors;  // in the order of their draw buffers
  TexelsHandle depth;
  TexelsHandle stencil;
  ivec2 size{0};
  int samples = 1;
  bool is_framebuffer_object = false;
  std::shared_ptr<const std::vector<Target>> layers;  // of a layered one, whose own are the first's
  bool operator==(const Target&) const = default;
};

// As of the present state. Throws for an incomplete framebuffer, as do the next three.
const Target& current_target(Context& c);
const Shared<DrawState>& current_draw_state(Context& c);

// These queue work for the current target, inside the scissor box. A draw counts toward the active
// occlusion query. A clear goes to every layer, and its masks are the caller's to set.
void submit(Context& c, Draw draw);
void submit(Context& c, Clear clear);

// Counts memory that queued work keeps alive, such as a replaced texture. Too much causes a flush.
void hold_bytes(Context& c, std::size_t bytes);

// Does all that is queued. It comes before any reading or writing of a raster::Buffer.
void flush(Context& c);

// The context lets go of its textures until its next draw, so that they can change in place. Queued
// draws keep theirs.
void release_textures(Context& c);

// In feedback and selection, reports a pixel command such as GL_BITMAP_TOKEN at the valid raster
// position, and returns true: then nothing is to be drawn.
bool report_pixel_command(Context& c, GLenum token);

}  // namespace rc::gl
