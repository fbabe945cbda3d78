// Draws and clears into one set of attachments, as in Vulkan and WebGPU.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "frame/draw.h"
#include "frame/texels.h"

namespace rc {

RC_ENUM(LoadOp, clear, load)
RC_ENUM(StoreOp, store, discard)

// Without a buffer, it is cleared and lasts as long as the pass. What no draw uses costs nothing.
template <class Value>
struct Attachment {
  Value clear_value{};
  TexelsHandle buffer;  // a target, of the pass's size and samples
  LoadOp load = LoadOp::clear;
  StoreOp store = StoreOp::store;  // `discard` leaves the buffer's contents undefined

  bool is_loaded() const { return buffer && load == LoadOp::load; }
  bool is_stored() const { return buffer && store == StoreOp::store; }
};

// Linear, as pack_color() takes it.
struct ClearColor {
  ClearColor() = default;
  ClearColor(Rgba8 levels) : value(dvec4(levels) / 255.0) {}
  explicit ClearColor(const dvec4& any) : value(any) {}

  Rgba8 rgba8() const { return std::bit_cast<Rgba8>(pack_color(BufferFormat::rgba8, value)[0]); }

  dvec4 value{0};
};

struct ColorAttachment : Attachment<ClearColor> {
  ColorAttachment(ClearColor clear = {}, TexelsHandle target = nullptr)
      : Attachment{clear, std::move(target)} {}

  // Another format with the buffer's bits, in which it is drawn: sRGB for rgba8, or the reverse.
  std::optional<BufferFormat> view;
  int draw_buffer = 0;    // which output of a fragment shader it gets, and which masks
  bool has_alpha = true;  // if not, blending takes it for 1, and what is stored is undefined
};

inline BufferFormat format_of(const ColorAttachment& color) {
  return color.view.value_or(color.buffer ? color.buffer->format : BufferFormat::rgba8);
}

// A clear in the middle of a pass, or of part of its pixels or bits.
struct Clear {
  std::size_t draws_before = 0;
  std::optional<ClearColor> color;
  std::optional<double> depth;
  std::optional<std::uint8_t> stencil;
  std::optional<Rect> scissor;
  ColorMask color_mask{true, true, true, true};
  std::uint8_t stencil_mask = 0xFF;
  std::uint8_t draw_buffers = 0xFF;  // a bit for each that gets the colour
};

// The depths, normals and ids of a Framebuffer. They are those that the pass's draws would give
// with one sample, at each pixel's centre, and without edges. One pass of a frame may have them,
// and they have its size. A supersampled picture gets them from an earlier pass that stores nothing
// else, and so shades no colours.
struct GBuffer {
  bool depth = false;
  bool normals = false;
  bool ids = false;
  float depth_scale = 1;  // from eye space to the user's lengths
  mat3 eye_to_world{1};   // a rotation
};

inline constexpr int most_color_attachments = 8;

struct RenderPass {
  ivec2 size{640, 480};
  int samples = 1;  // 1, or 4 on the standard pattern
  // Each blends with its own colours. All must be stored, but for a first one in rgba8. Only a
  // fragment shader writes one of integers.
  std::vector<ColorAttachment> colors{ColorAttachment()};
  Attachment<double> depth{1};  // 24 bits, unless its buffer says otherwise
  Attachment<std::uint8_t> stencil;
  std::vector<Draw> draws;
  std::vector<Clear> clears;  // in order
  std::optional<GBuffer> gbuffer;
  bool mirrors_samples = false;  // top to bottom, as Mesa does in a framebuffer object
};

// Whether its G-buffer needs a depth buffer other than that of the colours. Such a pass has no
// buffers.
bool tests_gbuffer_apart(const RenderPass& pass);

// For a backend that cannot draw both at once: a pass with the same G-buffer, and no other result.
RenderPass gbuffer_alone(const RenderPass& pass);

}  // namespace rc
