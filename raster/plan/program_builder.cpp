#include "raster/plan/program_builder.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <span>
#include <stdexcept>

namespace rc::raster {
namespace {

constexpr std::size_t most_stages = 512;  // eight units of full combiners come to about half

std::int16_t to_fixed(float value) {
  return static_cast<std::int16_t>(value > 0 ? std::min(value, 1.0F) * fixed_one + 0.5F : 0);
}

}  // namespace

ProgramBuilder::ProgramBuilder(StatePlan& plan, const PlanContext& context)
    : plan_(plan), context_(context), stages_(plan.program.stages) {
  stages_.clear();
}

Value ProgramBuilder::emit(const Stage& stage) {
  const auto repeats = [&](const Stage& other) { return other.op == stage.op && other == stage; };
  const auto earlier = is_effect(stage.op) ? stages_.end() : std::ranges::find_if(stages_, repeats);
  const auto value = static_cast<Value>(earlier - stages_.begin());
  if (earlier == stages_.end()) stages_.push_back(stage);
  return value;
}

Value ProgramBuilder::emit(Op op, Value a, Value b, Value c, Value d) {
  return emit({.op = op, .in = {a, b, c, d}});
}

void ProgramBuilder::record(Note note, Value value) {
  if (context_.is_recording) {
    emit({.op = Op::record, .in = {value, no_value, no_value, no_value}, .note = note});
  }
}

Value ProgramBuilder::constant(const vec4& color) {
  return fixed_constant({.r = to_fixed(color.r),
                         .b = to_fixed(color.b),
                         .g = to_fixed(color.g),
                         .a = to_fixed(color.a)});
}

Value ProgramBuilder::interpolate(Varying varying, int floats) {
  return emit({.op = Op::interpolate,
               .in = {emit(Op::barycentrics), no_value, no_value, no_value},
               .varying = varying,
               .count = static_cast<std::uint8_t>(floats)});
}

Value ProgramBuilder::interpolate_colors(int count) {
  return emit({.op = Op::interpolate_colors,
               .in = {emit(Op::barycentrics), no_value, no_value, no_value},
               .count = static_cast<std::uint8_t>(count)});
}

Varying ProgramBuilder::texcoords(const CoordinatePlan& coordinates) {
  std::vector<CoordinatePlan>& all = plan_.coordinates;
  const auto index = std::ranges::find(all, coordinates) - all.begin();
  if (index == std::ssize(all)) all.push_back(coordinates);
  return {Varying::texcoords, static_cast<std::uint8_t>(index)};
}

std::uint8_t ProgramBuilder::texture(const Texture& source, float lod_bias, bool is_srgb) {
  lod_bias += context_.lod_bias;
  std::vector<TexturePlan>& all = plan_.textures;
  const auto is_same = [&](const TexturePlan& other) {
    return other.source == &source && other.lod_bias == lod_bias && other.is_srgb == is_srgb;
  };
  const auto index = std::ranges::find_if(all, is_same) - all.begin();
  if (index == std::ssize(all)) all.push_back(plan_texture(source, lod_bias, context_.buffers));
  all[index].is_srgb = is_srgb;
  return index;
}

Value ProgramBuilder::sample(const char* name, const Texture& source, Value coordinates,
                             float lod_bias, bool is_srgb) {
  const std::uint8_t index = texture(source, lod_bias, is_srgb);
  const Value texel =
      emit({.op = Op::sample, .in = {coordinates, no_value, no_value, no_value}, .index = index});
  if (context_.is_recording) {
    emit({.op = Op::record,
          .in = {coordinates, texel, no_value, no_value},
          .index = index,
          .note = Note::lookup,
          .name = name});
  }
  return texel;
}

Value ProgramBuilder::bent_normal(Value texel, bool flip_green) {
  const Value normal = interpolate({Varying::normal}, 3);
  if (texel == no_value) return normal;
  const Value tangent = interpolate({Varying::tangent}, 3);
  const Value bitangent = interpolate({Varying::bitangent}, 3);
  return emit(
      {.op = Op::perturb_normal, .in = {normal, tangent, bitangent, texel}, .index = flip_green});
}

Value ProgramBuilder::visibility(std::uint8_t light, std::uint8_t shadow) {
  const Value position = interpolate({Varying::position}, 3);
  const Value normal = interpolate({Varying::normal}, 3);
  const Value share =
      emit({.op = Op::shadow, .in = {position, normal, no_value, no_value}, .index = shadow});
  if (context_.is_recording) {
    emit({.op = Op::record,
          .in = {share, no_value, no_value, no_value},
          .index = light,
          .note = Note::visibility});
  }
  return share;
}

Value ProgramBuilder::alpha_of(Value color) {
  if (is_opaque(color)) return one();
  if (const FixedColor* c = as_constant(color)) return fixed_constant({c->a, c->a, c->a, c->a});
  if (stages_[color].op == Op::merge) return alpha_of(stages_[color].in[1]);
  return stages_[color].op == Op::alpha_of ? color : emit(Op::alpha_of, color);
}

Value ProgramBuilder::invert(Value color) {
  if (const FixedColor* c = as_constant(color)) {
    return fixed_constant(
        std::bit_cast<FixedColor>(std::bit_cast<std::uint64_t>(*c) ^ 0x7FFF'7FFF'7FFF'7FFF));
  }
  return emit(Op::invert, color);
}

Value ProgramBuilder::merge(Value rgb, Value alpha) {
  if (stages_[rgb].op == Op::merge) return merge(stages_[rgb].in[0], alpha);
  if (stages_[alpha].op == Op::alpha_of && alpha != rgb) return merge(rgb, stages_[alpha].in[0]);
  if (rgb == alpha || (is_opaque(rgb) && is_opaque(alpha))) return rgb;
  const FixedColor* c = as_constant(rgb);
  const FixedColor* a = as_constant(alpha);
  if (c != nullptr && a != nullptr) return fixed_constant({c->r, c->b, c->g, a->a});
  return emit(Op::merge, rgb, alpha);
}

Value ProgramBuilder::multiply(Value a, Value b) {
  if (is_uniformly(a, fixed_one) || is_uniformly(b, 0)) return b;
  if (is_uniformly(b, fixed_one) || is_uniformly(a, 0)) return a;
  return emit(Op::multiply, std::min(a, b), std::max(a, b));
}

Value ProgramBuilder::add(Value a, Value b) {
  if (is_uniformly(a, 0)) return b;
  return is_uniformly(b, 0) ? a : emit(Op::add, a, b);
}

Value ProgramBuilder::mix(Value from, Value to, Value weight) {
  if (is_uniformly(weight, 0) || from == to) return from;
  if (is_uniformly(weight, fixed_one)) return to;
  if (stages_[weight].op != Op::alpha_of) return emit(Op::mix, from, to, weight);
  return emit(Op::mix_by_alpha, from, to, stages_[weight].in[0]);
}

void ProgramBuilder::finish() {
  if (stages_.size() > most_stages) throw std::logic_error("a draw has too many stages");
  const auto count = static_cast<Value>(stages_.size());
  std::array<Value, most_stages> last_use;
  std::fill_n(last_use.begin(), count, no_value);
  const auto is_live = [&](Value i) { return last_use[i] != no_value || is_effect(stages_[i].op); };
  const auto inputs_of = [&](Stage& stage) {
    return stage.op == Op::pbr ? std::span<Value>(plan_.pbr.inputs) : stage.in;
  };
  if (per_sample_ == no_value) per_sample_ = count;
  for (auto i = static_cast<Value>(count - 1); i >= 0; --i) {
    for (const Value input : inputs_of(stages_[i])) {
      if (input == no_value || !is_live(i)) continue;
      const bool is_read_again = context_.samples > 1 && input < per_sample_ && i >= per_sample_;
      last_use[input] = std::max(last_use[input], is_read_again ? count : i);
    }
  }

  // The lowest free register keeps the working set small. A stage never writes over its inputs.
  Program& program = plan_.program;
  program.per_sample = 0;
  program.register_count = 0;
  std::array<Value, most_stages> register_of;
  std::bitset<most_stages> busy;
  std::size_t kept = 0;
  for (Value i = 0; i < count; ++i) {
    if (!is_live(i)) continue;
    Stage stage = stages_[i];
    for (stage.out = 0; busy[stage.out];) ++stage.out;
    register_of[i] = stage.out;
    busy[stage.out] = !is_effect(stage.op);
    for (Value& input : inputs_of(stage)) {
      if (input != no_value && last_use[input] == i) busy[register_of[input]] = false;
      input = input != no_value ? register_of[input] : stage.out;  // any register, never read
    }
    stages_[kept++] = stage;
    if (i < per_sample_) program.per_sample = kept;
    program.register_count = std::max(program.register_count, stage.out + 1);
  }
  stages_.resize(kept);
}

const FixedColor* ProgramBuilder::as_constant(Value value) const {
  return stages_[value].op == Op::constant ? &stages_[value].constant : nullptr;
}

bool ProgramBuilder::is_uniformly(Value value, int level) const {
  const FixedColor* c = as_constant(value);
  return c != nullptr && c->r == level && c->g == level && c->b == level && c->a == level;
}

bool ProgramBuilder::is_opaque(Value color) const {
  const Stage& stage = stages_[color];
  return (stage.op == Op::constant && stage.constant.a == fixed_one) ||
         (stage.op == Op::sample && plan_.textures[stage.index].is_opaque());
}

Value ProgramBuilder::fixed_constant(FixedColor color) {
  return emit({.op = Op::constant, .constant = color});
}

}  // namespace rc::raster
