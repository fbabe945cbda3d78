#include "gl_driver/drawing/queue.h"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/drawing/draw_state.h"
#include "raster/renderer.h"

namespace rc::gl {
namespace {

// Rough costs, here and in the rasterizer.
constexpr std::size_t most_held_bytes = std::size_t{48} << 20;
constexpr std::size_t bytes_per_pass = 64 << 10;
constexpr std::size_t bytes_per_draw = 4 << 10;
constexpr std::size_t bytes_per_primitive = 16;

constexpr std::size_t kept_arena_bytes = std::size_t{8} << 20;

const char* simd_setting() {
  const char* name = std::getenv("RENDER_CUBE_SIMD");
  return name != nullptr ? name : "";
}

bool covers(const std::optional<Rect>& scissor, ivec2 size) {
  const Rect whole{{0, 0}, size};
  return !scissor || intersection(*scissor, whole) == whole;
}

template <class Kind, class Value>
void clear_on_load(std::span<Kind> attachments, std::optional<Value>& value) {
  if (!value) return;
  for (Kind& attachment : attachments) {
    attachment.load = LoadOp::clear;
    attachment.clear_value = *value;
  }
  value.reset();
}

void add_sampled_buffers(const DrawState& state, std::vector<const Texels*>& sampled) {
  for (const TextureUnit& unit : std::get<FixedFunction>(state.shading).units) {
    const Texels* texels = unit.texture->texels.get();
    if (texels->is_target() && std::ranges::count(sampled, texels) == 0) sampled.push_back(texels);
  }
}

void finish(Context& c, bool is_finish) {
  flush(c);
  release_textures(c);
  finish_front(c, is_finish);
}

}  // namespace

Queue::Queue()
    : renderer_(std::make_unique<raster::Renderer>(simd_setting(), threads_)),
      first_of_arena_(std::make_unique_for_overwrite<std::byte[]>(kept_arena_bytes)),
      arena_(first_of_arena_.get(), kept_arena_bytes) {}

Queue::~Queue() = default;

RenderPass& Queue::start_pass(const Target& target) {
  held_bytes += bytes_per_pass;
  RenderPass& pass = frame_.passes.emplace_back(
      RenderPass{.size = target.size,
                 .samples = target.samples,
                 .colors = {{{}, target.color}},
                 .depth = {.clear_value = 1, .buffer = target.depth, .load = LoadOp::load},
                 .stencil = {.buffer = target.stencil, .load = LoadOp::load},
                 .mirrors_samples = target.is_framebuffer_object});
  if (target.second_color) pass.colors.emplace_back(ClearColor(), target.second_color);
  for (ColorAttachment& color : pass.colors) color.load = LoadOp::load;
  pass.draws.swap(spare_draws_);
  usages_.push_back({target});
  return pass;
}

bool Queue::Usage::draws_into_what_is_used_by(const Usage& other) const {
  const auto is_used = [&](const TexelsHandle& buffer) {
    return buffer && (buffer == other.target.color || buffer == other.target.second_color ||
                      buffer == other.target.depth || buffer == other.target.stencil ||
                      std::ranges::count(other.sampled, buffer.get()) > 0);
  };
  return is_used(target.color) || is_used(target.second_color) || is_used(target.depth) ||
         is_used(target.stencil);
}

// Programs draw a shadow map in the middle of a picture. If the picture's first part can wait until
// after that, its two parts are one pass, and its tiles go through the cache once.
bool Queue::resume_pass(const Target& target) {
  const std::size_t count = usages_.size();
  if (count < 2 || usages_[count - 2].target != target) return false;
  Usage& earlier = usages_[count - 2];
  Usage& last = usages_[count - 1];
  if (earlier.draws_into_what_is_used_by(last) || last.draws_into_what_is_used_by(earlier)) {
    return false;
  }
  std::swap(earlier, last);
  std::swap(frame_.passes[count - 2], frame_.passes[count - 1]);
  return true;
}

RenderPass& Queue::pass_for(const Target& target) {
  const bool goes_on = !usages_.empty() && usages_.back().target == target;
  return goes_on || resume_pass(target) ? frame_.passes.back() : start_pass(target);
}

void Queue::add(const Target& target, Draw draw) {
  if (Rect{.size = target.size}.empty() || (draw.viewport && draw.viewport->empty())) return;

  if (covers(draw.scissor, target.size)) draw.scissor.reset();
  held_bytes += bytes_per_draw + draw.primitives->count() * bytes_per_primitive;
  RenderPass& pass = pass_for(target);
  add_sampled_buffers(*draw.state, usages_.back().sampled);
  pass.draws.push_back(std::move(draw));
}

void Queue::add(const Target& target, Clear clear) {
  if (Rect{.size = target.size}.empty()) return;
  if (!target.color) clear.color.reset();
  if (!target.depth) clear.depth.reset();
  if (!target.stencil) clear.stencil.reset();

  // At the start of a pass, a clear of a whole buffer touches no memory.
  RenderPass* pass = &pass_for(target);
  if (covers(clear.scissor, target.size)) {
    clear.scissor.reset();
    const bool is_whole_color = clear.color_mask == std::array{true, true, true, true};
    const bool is_fresh = pass->draws.empty() && pass->clears.empty();
    if (is_fresh || (clear.color && is_whole_color) || clear.depth) {
      if (!is_fresh) pass = &start_pass(target);
      if (is_whole_color) clear_on_load(std::span(pass->colors), clear.color);
      clear_on_load(std::span(&pass->depth, 1), clear.depth);
      if (clear.stencil_mask == 0xFF) clear_on_load(std::span(&pass->stencil, 1), clear.stencil);
    }
  }
  if (!clear.color && !clear.depth && !clear.stencil) return;
  clear.draws_before = pass->draws.size();
  pass->clears.push_back(clear);
  held_bytes += bytes_per_draw;
}

bool Queue::run() {
  const bool has_work = !frame_.passes.empty();
  try {
    if (has_work) renderer_->run(frame_);
  } catch (...) {
    reset();
    throw;
  }
  reset();
  return has_work;
}

void Queue::reset() {
  for (RenderPass& pass : frame_.passes) {
    pass.draws.clear();
    if (pass.draws.capacity() > spare_draws_.capacity()) spare_draws_.swap(pass.draws);
  }
  frame_.passes.clear();
  usages_.clear();
  arena_.release();
  held_bytes = 0;
}

bool Queue::is_full() const { return held_bytes > most_held_bytes; }

void submit(Context& c, Draw draw) {
  close_pending_draw(c);
  draw.scissor = scissor_of(c);
  draw.samples_passed = c.queries.active;
  c.queue.add(current_target(c), std::move(draw));
  flush_if_full(c);
}

void submit(Context& c, Clear clear) {
  close_pending_draw(c);
  const Target& target = current_target(c);
  if (c.feedback.mode != GL_RENDER) return;
  clear.scissor = scissor_of(c);
  c.queue.add(target, clear);
  flush_if_full(c);
}

void hold_bytes(Context& c, std::size_t bytes) {
  c.queue.held_bytes += bytes;
  flush_if_full(c);
}

void flush(Context& c) {
  close_pending_draw(c);
  c.derived.recent_states.clear();
  if (c.queue.run()) c.changed(stale::target);
}

void flush_if_full(Context& c) {
  if (c.queue.is_full()) flush(c);
}

GL_UNLISTED(glFlush, [](Context& c) { finish(c, false); })
GL_UNLISTED(glFinish, [](Context& c) { finish(c, true); })

}  // namespace rc::gl
