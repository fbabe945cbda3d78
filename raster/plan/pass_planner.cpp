#include "raster/plan/pass_planner.h"

#include <algorithm>
#include <bit>

#include "frame/mesh.h"
#include "frame/render_pass.h"
#include "raster/buffer_pool.h"
#include "raster/threads.h"

namespace rc::raster {
namespace {

constexpr std::size_t draws_per_task = 256;
constexpr std::size_t states_per_task = 64;

Draw drawing_of(const Clear& clear) {
  static const PrimitivesHandle cover =
      primitives_of({.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                     .indices = {0, 1, 2, 0, 2, 3}});
  FragmentOps ops{.depth = {CompareFunc::always, clear.depth.has_value()},
                  .color_mask = clear.color ? clear.color_mask : ColorMask{}};
  for (int i = 0; i < limits::draw_buffers; ++i) {
    if ((clear.draw_buffers >> i & 1) == 0) ops.masked_channels |= 0xFU << 4 * i;
  }
  if (clear.stencil) {
    ops.stencil = {
        .ref = *clear.stencil, .write_mask = clear.stencil_mask, .zpass = StencilOp::replace};
  }
  const vec4 color = vec4(clear.color.value_or(ClearColor()).rgba8()) / 255.0F;
  return {.primitives = cover,
          .state = DrawState{FixedFunction{color}, ops},
          .scissor = clear.scissor,
          .depth_range = {clear.depth.value_or(0), clear.depth.value_or(0)}};
}

struct Usage {
  bool reads = false;
  bool writes = false;
};

template <class Value>
AttachmentPlan plan_attachment(const Attachment<Value>& attachment, const PackedSample& clear_value,
                               Usage usage, const PlanContext& context) {
  const bool is_in_place = attachment.is_stored() && usage.writes && !context.is_recording;
  return {.buffer =
              is_in_place || attachment.is_loaded() ? &context.buffers[attachment.buffer] : nullptr,
          .clear_value = clear_value,
          .is_used = usage.reads || usage.writes || context.is_recording,
          .is_written = usage.writes,
          .is_drawn_in_place = is_in_place};
}

}  // namespace

const PassPlan& PassPlanner::plan(const RenderPass& pass, const PlanContext& context) {
  plan_.size = pass.size;
  plan_.tiles = (pass.size + tile_side - 1) / tile_side;
  plan_.samples = pass.samples;
  for (int s = 0; s < most_samples; ++s)
    plan_.sample_y[s] = pass.mirrors_samples ? -sample_y[s] : sample_y[s];
  plan_.has_float_depth = pass.depth.buffer && pass.depth.buffer->format == BufferFormat::depth32f;
  plan_.output = context.output;
  plan_.has_centres = context.output.has_gbuffer() && tests_gbuffer_apart(pass);
  list_draws(pass);
  plan_draws(pass.size);
  programs_.resize(std::max<std::size_t>(programs_.size(), threads_.count()));
  for (ProgramCache& programs : programs_) programs.trim();
  for_each_in_parallel(threads_, sources_.size(), states_per_task, [&](std::size_t i, int worker) {
    PlanContext its_context = context;
    its_context.clear = sources_[i].clear;
    plan_state(*sources_[i].state, sources_[i].signature, its_context, programs_[worker],
               *states_[i]);
  });
  number_draws();
  plan_attachments(pass, context);
  return plan_;
}

void PassPlanner::list_draws(const RenderPass& pass) {
  clears_.clear();
  draws_.clear();
  plan_.draws.resize(pass.draws.size() + pass.clears.size());
  const auto list = [&](const Draw& draw, std::optional<std::size_t> number) {
    plan_.draws[draws_.size()].number = number;
    draws_.push_back(&draw);
  };
  std::size_t next = 0;
  for (const Clear& clear : pass.clears) {
    for (; next < clear.draws_before; ++next) list(pass.draws[next], next);
    list(clears_.emplace_back(ClearingDraw{drawing_of(clear), &clear}).draw, std::nullopt);
  }
  for (; next < pass.draws.size(); ++next) list(pass.draws[next], next);
}

// Keeps those that may show, and finds their states.
void PassPlanner::plan_draws(ivec2 size) {
  for_each_in_parallel(threads_, draws_.size(), draws_per_task, [&](std::size_t i, int /*worker*/) {
    if (!plan_draw(*draws_[i], size, plan_.draws[i])) draws_[i] = nullptr;
  });
  sources_.clear();
  plan_of_.clear();
  std::size_t kept = 0;
  auto next_clear = clears_.begin();
  for (std::size_t i = 0; i < draws_.size(); ++i) {
    const Clear* clear = plan_.draws[i].number ? nullptr : (next_clear++)->clear;
    if (draws_[i] == nullptr) continue;
    if (kept != i) plan_.draws[kept] = std::move(plan_.draws[i]);
    plan_.draws[kept++].state = plan_for({draws_[i]->state.get(), signature_of(*draws_[i]), clear});
  }
  plan_.draws.resize(kept);
}

const StatePlan* PassPlanner::plan_for(const StateSource& source) {
  const StatePlan*& plan = plan_of_[source];
  if (plan != nullptr) return plan;
  if (states_.size() == sources_.size()) states_.push_back(std::make_unique<StatePlan>());
  sources_.push_back(source);
  return plan = states_[sources_.size() - 1].get();
}

void PassPlanner::number_draws() {
  plan_.vertices_before.assign(1, 0);
  plan_.primitives_before.assign(1, 0);
  plan_.vertex_slots = 0;
  for (DrawPlan& draw : plan_.draws) {
    const std::size_t vertices = draw.vertex_count();
    draw.first_slot = plan_.vertex_slots;
    draw.first_primitive = plan_.primitives_before.back();
    draw.hides_destination =
        draw.state->hides_destination && (draw.id != 0 || !plan_.output.has_gbuffer());
    plan_.vertex_slots += vertices * draw.state->slots_per_vertex();
    plan_.vertices_before.push_back(plan_.vertices_before.back() + vertices);
    plan_.primitives_before.push_back(plan_.primitives_before.back() + draw.primitive_count());
  }
}

void PassPlanner::plan_attachments(const RenderPass& pass, const PlanContext& context) {
  std::array<Usage, most_color_attachments> colors;
  colors[0].reads = context.output.picture != nullptr;
  Usage depth;
  Usage stencil;
  plan_.register_count = 0;
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const FragmentOps& ops = sources_[i].state->ops;
    for (std::size_t k = 0; k < context.colors.size(); ++k)
      colors[k].writes |= states_[i]->writes.channels[k] != 0;
    depth.reads |= ops.stencil || ops.depth.func != CompareFunc::always;
    depth.writes |= ops.depth.write;
    stencil.writes |= ops.stencil.has_value();
    plan_.register_count = std::max(plan_.register_count, states_[i]->program->register_count);
  }
  const BufferFormat format =
      plan_.has_float_depth ? BufferFormat::depth32f : BufferFormat::depth24;
  plan_.colors.clear();
  for (std::size_t i = 0; i < context.colors.size(); ++i) {
    const ColorAttachment& color = context.colors[i];
    const PackedSample clear_value = pack_color(format_of(color), color.clear_value.value);
    plan_.colors.push_back(plan_attachment(color, clear_value, colors[i], context));
    plan_.colors.back().format = format_of(color);
  }
  plan_.depth =
      plan_attachment(pass.depth, {depth_word(pass.depth.clear_value, format)}, depth, context);
  plan_.stencil = plan_attachment(pass.stencil, {pass.stencil.clear_value}, stencil, context);
}

}  // namespace rc::raster
