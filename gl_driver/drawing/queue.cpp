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
constexpr std::ptrdiff_t most_passes_to_overtake = 8;
constexpr ColorMask whole_color{true, true, true, true};

const char* simd_setting() {
  const char* name = std::getenv("RENDER_CUBE_SIMD");
  return name != nullptr ? name : "";
}

bool covers(const std::optional<Rect>& scissor, ivec2 size) {
  const Rect whole{{0, 0}, size};
  return !scissor || intersection(*scissor, whole) == whole;
}

template <class Value>
void clear_on_load(Attachment<Value>& attachment, const Value& value) {
  attachment.load = LoadOp::clear;
  attachment.clear_value = value;
}

// Moves what it can of a clear of every pixel into the load operations of a pass that is empty.
void clear_on_load(RenderPass& pass, Clear& clear) {
  if (clear.color && clear.color_mask == whole_color) {
    for (ColorAttachment& color : pass.colors) {
      if ((clear.draw_buffers >> color.draw_buffer & 1) != 0) clear_on_load(color, *clear.color);
    }
    clear.color.reset();
  }
  if (clear.depth) clear_on_load(pass.depth, *std::exchange(clear.depth, {}));
  if (clear.stencil && clear.stencil_mask == 0xFF)
    clear_on_load(pass.stencil, *std::exchange(clear.stencil, {}));
}

constexpr unsigned bit_of(Aspect aspect) { return 1U << static_cast<int>(aspect); }

unsigned aspects(bool has_color, bool has_depth) {
  return (has_color ? bit_of(Aspect::color) : 0) | (has_depth ? bit_of(Aspect::depth) : 0);
}

bool has_buffer(const Target& target, const Texels* buffer) {
  return buffer == target.depth.get() || buffer == target.stencil.get() ||
         std::ranges::any_of(
             target.colors, [&](const ColorTarget& color) { return color.buffer.get() == buffer; });
}

// Every instance of a shader's vertices is kept until its pass is drawn.
std::size_t bytes_of(const Draw& draw) {
  const UserShaders& shaders = draw.state->shaders;
  std::size_t each = draw.primitives->count() * bytes_per_primitive;
  if (shaders.has(shader::Stage::vertex)) {
    each += draw.primitives->vertex_count *
            shaders.program->code(shader::Stage::vertex)->outputs.size() * sizeof(shader::Word);
  }
  return bytes_per_draw + (shaders.words ? shaders.words->size() * sizeof(shader::Word) : 0) +
         std::min(each, most_held_bytes) * draw.instances;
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
                 .depth = {.clear_value = 1, .buffer = target.depth, .load = LoadOp::load},
                 .stencil = {.buffer = target.stencil, .load = LoadOp::load},
                 .mirrors_samples = target.is_framebuffer_object});
  if (!target.colors.empty()) pass.colors.clear();
  for (const ColorTarget& color : target.colors) {
    ColorAttachment& attachment = pass.colors.emplace_back(ClearColor(), color.buffer);
    attachment.load = LoadOp::load;
    attachment.view = color.format;
    attachment.draw_buffer = color.draw_buffer;
    attachment.has_alpha = color.has_alpha;
  }
  pass.draws.swap(spare_draws_);
  usages_.push_back({target});
  return pass;
}

unsigned Queue::Usage::add_samples(const DrawState& state) {
  unsigned own = 0;
  const auto add = [&](const TextureHandle& texture) {
    if (!texture || texture->texels->has_only_images()) return;
    const auto [entry, is_new] = sampled.try_emplace(texture->texels.get());
    unsigned& bits = entry->second;
    if (is_new) {
      texture->texels->for_each_target([&](const Texels& buffer) {
        const unsigned bit =
            has_buffer(target, &buffer) ? bit_of(layout_of(buffer.format).aspect) : 0;
        sampled[&buffer] = bit;
        bits |= bit;
      });
    }
    own |= bits;
  };
  for (const TextureUnit& unit : std::get<FixedFunction>(state.shading).units) add(unit.texture);
  std::ranges::for_each(state.shaders.textures, add);
  return own;
}

bool Queue::Usage::draws_into_what_is_used_by(const Usage& other) const {
  const auto is_used = [&](const TexelsHandle& buffer) {
    return buffer &&
           (has_buffer(other.target, buffer.get()) || other.sampled.contains(buffer.get()));
  };
  return std::ranges::any_of(target.colors, is_used, &ColorTarget::buffer) ||
         is_used(target.depth) || is_used(target.stencil);
}

// Programs draw a shadow map in the middle of a picture, or each object into six faces in turn. If
// a target's last pass can wait until after those since, its parts are one pass, and its tiles go
// through the cache once.
bool Queue::resume_pass(const Target& target) {
  const auto oldest = usages_.rbegin() + std::min(std::ssize(usages_), most_passes_to_overtake + 1);
  const auto found = std::find_if(usages_.rbegin(), oldest,
                                  [&](const Usage& usage) { return usage.target == target; });
  const auto depends = [&](const Usage& later) {
    return found->draws_into_what_is_used_by(later) || later.draws_into_what_is_used_by(*found);
  };
  if (found == oldest || std::any_of(usages_.rbegin(), found, depends)) return false;
  const std::ptrdiff_t overtaking = found - usages_.rbegin();
  const auto move_to_end = [&](auto& list) {
    std::rotate(list.end() - overtaking - 1, list.end() - overtaking, list.end());
  };
  move_to_end(usages_);
  move_to_end(frame_.passes);
  return true;
}

RenderPass& Queue::pass_for(const Target& target) {
  const bool goes_on = !usages_.empty() && usages_.back().target == target;
  return goes_on || resume_pass(target) ? frame_.passes.back() : start_pass(target);
}

void Queue::add(const Target& target, Draw draw) {
  if (target.layers) return add(target.layers->front(), std::move(draw));
  if (drops_work || Rect{.size = target.size}.empty() || (draw.viewport && draw.viewport->empty()))
    return;

  if (covers(draw.scissor, target.size)) draw.scissor.reset();
  if (has_journal) journal_draw(draw);
  unclamped_.apply(target, draw.state);
  held_bytes += bytes_of(draw);
  const unsigned written =
      aspects(draw.state->ops.color_mask != ColorMask{}, draw.state->ops.depth.write);
  pass_for(target);
  const unsigned read = usages_.back().add_samples(*draw.state);
  threads_.has_feedback_loop |= (read & written) != 0;

  // Tiles are drawn in any order, so a pass must not both write a buffer and sample it.
  if ((read & usages_.back().written) != 0 || (written & usages_.back().read) != 0) {
    start_pass(target);
    usages_.back().add_samples(*draw.state);
  }
  usages_.back().written |= written;
  usages_.back().read |= read;
  frame_.passes.back().draws.push_back(std::move(draw));
}

void Queue::add(const Target& target, Clear clear) {
  if (drops_work || Rect{.size = target.size}.empty()) return;
  if (target.colors.empty()) clear.color.reset();
  if (!target.depth) clear.depth.reset();
  if (!target.stencil) clear.stencil.reset();
  if (has_journal) journal_clear(clear);

  // At the start of a pass, a clear of a whole buffer touches no memory.
  RenderPass* pass = &pass_for(target);
  if (covers(clear.scissor, target.size)) {
    clear.scissor.reset();
    const bool is_fresh = pass->draws.empty() && pass->clears.empty();
    if (is_fresh || (clear.color && clear.color_mask == whole_color) || clear.depth) {
      if (!is_fresh) pass = &start_pass(target);
      clear_on_load(*pass, clear);
    }
  }
  if (!clear.color && !clear.depth && !clear.stencil) return;
  const unsigned written = aspects(clear.color.has_value(), clear.depth.has_value());
  if ((written & usages_.back().read) != 0) pass = &start_pass(target);
  usages_.back().written |= written;
  clear.draws_before = pass->draws.size();
  pass->clears.push_back(clear);
  held_bytes += bytes_per_draw;
}

bool Queue::run() {
  const bool has_work = !frame_.passes.empty();
  try {
    if (has_work) has_journal ? run_with_journal(frame_, *renderer_) : renderer_->run(frame_);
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
  unclamped_.release();
  arena_.release();
  held_bytes = 0;
  threads_.has_feedback_loop = false;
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
  if (c.feedback.mode != GL_RENDER || c.transform.discards) return;
  clear.scissor = scissor_of(c);
  const auto layers = target.layers ? std::span(*target.layers) : std::span(&target, 1);
  for (const Target& layer : layers) c.queue.add(layer, clear);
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
