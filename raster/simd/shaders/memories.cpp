// What a shader reads by an index or by coordinates: uniforms, its own arrays, and textures.
#include <algorithm>

#include "raster/simd/shaders/arithmetic.h"
#include "raster/simd/shaders/operands.h"
#include "raster/simd/stages/shader_lookup.h"

RC_SIMD_BEGIN
namespace {

shader::Word word_at(const float* from) { return shader::to_word(*from); }

void load_element(const ShaderOperands& r, const float* array, std::uint32_t size) {
  if (r.instruction.in[0].is_shared()) {
    const shader::Word index = word_at(r.group_of(r.instruction.in[0], 0));
    const float* const plane = array + std::size_t{index < size ? index : 0} * plane_floats;
    const Int kept = index < size ? -1 : 0;
    return r.map<1>([&](int lane, Int /*index*/)
                        RC_LAMBDA { return load<Int>(plane + lane) & kept; });
  }
  r.map<1>([&](int lane, Int index) RC_LAMBDA {
    const Mask is_inside = glsl::unsigned_less(index, static_cast<std::int32_t>(size));
    const Int at = select(is_inside, index, 0) * plane_floats + lane_numbers();
    return or_zero(is_inside, gather<Float>(array + lane, at));
  });
}

void store_element(const ShaderOperands& r, float* array, std::uint32_t size) {
  const auto& [index_place, value_place, mask_place, unused] = r.instruction.in;
  for (const std::uint32_t first : r.groups) {
    const float* const indices = r.group_of(index_place, first);
    const float* const values = r.group_of(value_place, first);
    const float* const masks = r.group_of(mask_place, first);
    for (int i = 0; i < group_lanes; i += index_place.is_shared() ? lanes : 1) {
      const shader::Word index = word_at(indices + i);
      if (index >= size) continue;
      float* const to = array + std::size_t{index} * plane_floats + first + i;
      if (index_place.is_shared()) {
        store(select(to_mask(load<Int>(masks + i)), load(values + i), load(to)), to);
      } else if (word_at(masks + i) != 0) {
        *to = values[i];
      }
    }
  }
}

RC_INLINE void copy_group(const float* from, float* to) {
  for (int i = 0; i < group_lanes; i += lanes) store(load(from + i), to + i);
}

}  // namespace

void read_memory(const ShaderOperands& r, std::span<const shader::Word> words) {
  if (r.instruction.out.is_shared() || words.empty()) {
    const shader::Word index = word_at(r.group_of(r.instruction.in[0], 0));
    const Int word = static_cast<std::int32_t>(index < words.size() ? words[index] : 0);
    return r.map<0>([&]() RC_LAMBDA { return word; });
  }
  r.map<1>([&](Int index) RC_LAMBDA {
    const Mask is_inside = glsl::unsigned_less(index, static_cast<std::int32_t>(words.size()));
    return or_zero(is_inside, gather<Float>(words.data(), select(is_inside, index, 0)));
  });
}

void access_array(const ShaderOperands& r, const Bytecode& bytecode) {
  const auto [first_word, size] = bytecode.code.arrays[r.instruction.immediate];
  float* const array =
      r.memory + std::size_t{bytecode.first_array_plane + first_word} * plane_floats;
  if (r.instruction.opcode == shader::Opcode::load) return load_element(r, array, size);
  if (r.instruction.opcode == shader::Opcode::store) return store_element(r, array, size);
  for (std::size_t index = 0; index < size; ++index) {
    for (const std::uint32_t first : r.groups)
      std::fill_n(array + index * plane_floats + first, group_lanes, 0.0F);
  }
}

// The sampler takes lanes in a row, so the groups are closed up for it, and spread out again.
void look_up_texture(const ShaderOperands& r, const ShaderPlan& plan) {
  const LookupPlaces& lookup = plan.bytecode->lookups[r.instruction.immediate];
  const int count = r.groups.count * group_lanes;
  const bool is_in_a_row = r.groups.end()[-1] + group_lanes == static_cast<std::uint32_t>(count);
  Register texel;
  Channels out;
  for (int c = 0; c < 4; ++c) {
    if (!lookup.out[c]) continue;
    out.planes[c] =
        is_in_a_row ? reinterpret_cast<Plane*>(r.memory + lookup.out[c]->first) : &texel[c];
  }
  if (const std::optional<TexturePlan>& texture = plan.textures[lookup.how.sampler]) {
    std::array<Plane, shader::lookup_operand::count> closed_up;
    std::array<const Plane*, shader::lookup_operand::count> operands{};
    for (std::size_t k = 0; k < operands.size(); ++k) {
      if (!lookup.in[k]) continue;
      if (is_in_a_row && !lookup.in[k]->is_shared()) {
        operands[k] = reinterpret_cast<const Plane*>(r.memory + lookup.in[k]->first);
        continue;
      }
      for (int g = 0; g < r.groups.count; ++g) {
        copy_group(r.group_of(*lookup.in[k], r.groups.first_lanes[g]),
                   &closed_up[k].values[g * group_lanes]);
      }
      operands[k] = &closed_up[k];
    }
    look_up(*texture, lookup.how, operands, count, out);
  } else {
    const bool has_floats = lookup.how.scalar == shader::Scalar::float_;
    const Swizzle alpha =
        lookup.how.kind == shader::LookupKind::size ? Swizzle::zero : Swizzle::one;
    store_swizzled({Swizzle::zero, Swizzle::zero, Swizzle::zero, alpha},
                   has_floats ? 1 : shader::to_float(1), count, out,
                   [](int, int) RC_LAMBDA { return Float(0.0F); });
  }
  for (int c = 0; !is_in_a_row && c < 4; ++c) {
    for (int g = 0; lookup.out[c] && g < r.groups.count; ++g) {
      copy_group(&texel[c].values[g * group_lanes],
                 r.memory + lookup.out[c]->first + r.groups.first_lanes[g]);
    }
  }
}

RC_SIMD_END
