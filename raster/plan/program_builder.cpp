#include "raster/plan/program_builder.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <span>

namespace rc::raster {
namespace {

std::int16_t to_fixed(float value) {
  return static_cast<std::int16_t>(value > 0 ? std::min(value, 1.0F) * fixed_one + 0.5F : 0);
}

// The item's place in the list, which gets it if it is new.
template <class Item>
int place_in(std::vector<Item>& list, const Item& item) {
  const auto place = std::ranges::find(list, item) - list.begin();
  if (place == std::ssize(list)) list.push_back(item);
  return static_cast<int>(place);
}

}  // namespace

ProgramBuilder::ProgramBuilder(shader::Program& program, StatePlan& plan,
                               const PlanContext& context)
    : program_(program), uniforms_(plan.uniforms), colors_(plan.colors), context_(context) {
  uniforms_.colors.clear();
  uniforms_.textures.clear();
  uniforms_.notes.clear();
}

Value ProgramBuilder::emit(Op op, std::span<const Value> operands, int index,
                           std::optional<Type> type) {
  while (!operands.empty() && operands.back() == no_value)
    operands = operands.first(operands.size() - 1);
  if (!shader::operation_of(op).is_effect()) {
    for (const shader::Instruction& other : program_.instructions) {
      if (other.op == op && other.index == index && other.type == type.value_or(other.type) &&
          std::ranges::equal(program_.operands_of(other), operands, std::equal_to())) {
        return static_cast<Value>(&other - program_.instructions.data());
      }
    }
  }
  return program_.append(op, operands, index, type);
}

Value ProgramBuilder::emit(Op op, Value a, Value b, Value c, Value d) {
  return emit(op, std::array{a, b, c, d}, 0);
}

void ProgramBuilder::record(Note::Kind kind, Value value, int index) {
  const bool is_color = kind != Note::normal && kind != Note::visibility;
  record({kind, index}, is_color ? no_value : value, is_color ? value : no_value, no_value);
}

void ProgramBuilder::record(const Note& note, Value floats, Value color, Value lod) {
  if (!context_.is_recording) return;
  emit(Op::record, std::array{floats, color, lod}, std::ssize(uniforms_.notes));
  uniforms_.notes.push_back(note);
}

Value ProgramBuilder::constant(const vec4& color) {
  return fixed_constant({.r = to_fixed(color.r),
                         .b = to_fixed(color.b),
                         .g = to_fixed(color.g),
                         .a = to_fixed(color.a)});
}

int ProgramBuilder::declare(Varying varying) {
  std::vector<Varying>& all = program_.varyings;
  const auto place = std::ranges::find(all, varying.location, &Varying::location) - all.begin();
  if (place == std::ssize(all)) all.push_back(varying);
  if (!shader::serves_as(all[place].type, varying.type)) all[place].type = varying.type;
  return static_cast<int>(place);
}

Value ProgramBuilder::interpolate(int location, Type type) {
  const int varying = declare({static_cast<std::uint8_t>(location), type});
  return emit(Op::interpolate, std::array{emit(Op::barycentrics)}, varying, type);
}

Value ProgramBuilder::vertex_colors(Type type) {
  const int varying = declare(colors_);
  if (colors_.interpolation == shader::Interpolation::flat)
    return emit(Op::flat_colors, std::span<const Value>(), varying, type);
  return emit(Op::interpolate_colors, std::array{emit(Op::barycentrics)}, varying, type);
}

int ProgramBuilder::texcoords(const CoordinatePlan& coordinates) {
  return location::texcoords + place_in(uniforms_.coordinates, coordinates);
}

int ProgramBuilder::texture(const Texture& source, float lod_bias, bool is_srgb) {
  lod_bias += context_.lod_bias;
  std::vector<TexturePlan>& all = uniforms_.textures;
  const auto is_same = [&](const TexturePlan& other) {
    return other.source == &source && other.lod_bias == lod_bias && other.is_srgb == is_srgb;
  };
  const auto index = std::ranges::find_if(all, is_same) - all.begin();
  if (index == std::ssize(all)) {
    all.push_back(plan_texture(source, lod_bias, context_.buffers, is_srgb));
  }
  return static_cast<int>(index);
}

Value ProgramBuilder::sample(const char* name, const Texture& source, Value coordinates,
                             float lod_bias, bool is_srgb) {
  const int index = texture(source, lod_bias, is_srgb);
  const TexturePlan& plan = uniforms_.textures[index];
  const auto look_up = [&](Op op, auto... operands) {
    return emit(op, std::array{operands...}, index);
  };
  Value lod = no_value;
  Value texel = no_value;
  if (plan.is_anisotropic()) {
    const Value footprint = look_up(Op::footprint, coordinates);
    lod = look_up(Op::explicit_lod, footprint);
    texel = look_up(Op::sample_along, coordinates, lod, footprint);
  } else {
    const Value at = plan.is_cube_map ? look_up(Op::project_to_cube, coordinates) : coordinates;
    if (needs_level_of_detail(plan.sampler))
      lod = look_up(plan.is_cube_map ? Op::explicit_lod : Op::implicit_lod, at);
    texel = look_up(Op::sample, at, lod);
  }
  record({Note::lookup, index, name}, coordinates, texel, lod);
  return texel;
}

Value ProgramBuilder::bent_normal(Value texel, bool flip_green) {
  const Value normal = interpolate(location::normal, Type::vec3);
  if (texel == no_value) return normal;
  const Value tangent = interpolate(location::tangent, Type::vec3);
  const Value bitangent = interpolate(location::bitangent, Type::vec3);
  return emit(Op::perturb_normal, std::array{normal, tangent, bitangent, texel},
              flip_green ? 1 : 0);
}

Value ProgramBuilder::visibility(std::uint8_t light, std::uint8_t shadow) {
  const Value position = interpolate(location::position, Type::vec3);
  const Value normal = interpolate(location::normal, Type::vec3);
  const Value share = emit(Op::shadow, std::array{position, normal}, shadow);
  record(Note::visibility, share, light);
  return share;
}

Value ProgramBuilder::alpha_of(Value color) {
  if (is_opaque(color)) return one();
  if (const FixedColor* c = as_constant(color)) return fixed_constant({c->a, c->a, c->a, c->a});
  if (op_of(color) == Op::merge) return alpha_of(operand(color, 1));
  return op_of(color) == Op::alpha_of ? color : emit(Op::alpha_of, color);
}

Value ProgramBuilder::invert(Value color) {
  if (const FixedColor* c = as_constant(color)) {
    return fixed_constant(
        std::bit_cast<FixedColor>(std::bit_cast<std::uint64_t>(*c) ^ 0x7FFF'7FFF'7FFF'7FFF));
  }
  return emit(Op::invert, color);
}

Value ProgramBuilder::merge(Value rgb, Value alpha) {
  if (op_of(rgb) == Op::merge) return merge(operand(rgb, 0), alpha);
  if (op_of(alpha) == Op::alpha_of && alpha != rgb) return merge(rgb, operand(alpha, 0));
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
  if (op_of(weight) != Op::alpha_of) return emit(Op::mix, from, to, weight);
  return emit(Op::mix_by_alpha, from, to, operand(weight, 0));
}

void ProgramBuilder::begin_per_sample() {
  if (context_.samples > 1) program_.per_sample = static_cast<Value>(program_.instructions.size());
}

const FixedColor* ProgramBuilder::as_constant(Value value) const {
  return op_of(value) == Op::uniform ? &uniforms_.colors[program_.instructions[value].index]
                                     : nullptr;
}

bool ProgramBuilder::is_uniformly(Value value, int level) const {
  const FixedColor* c = as_constant(value);
  return c != nullptr && c->r == level && c->g == level && c->b == level && c->a == level;
}

bool ProgramBuilder::is_opaque(Value color) const {
  if (const FixedColor* c = as_constant(color)) return c->a == fixed_one;
  const shader::Instruction& instruction = program_.instructions[color];
  return (instruction.op == Op::sample || instruction.op == Op::sample_along) &&
         uniforms_.textures[instruction.index].is_opaque();
}

Value ProgramBuilder::fixed_constant(FixedColor color) {
  return emit(Op::uniform, std::span<const Value>(), place_in(uniforms_.colors, color));
}

}  // namespace rc::raster
