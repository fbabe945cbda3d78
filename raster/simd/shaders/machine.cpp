// Runs a user's shader, one instruction over the whole batch at a time. Regions and loops narrow
// the list of groups that instructions visit, so lanes that have finished soon cost nothing.
#include <algorithm>

#include "raster/plan/shaders/x86/native_code.h"
#include "raster/simd/shaders/arithmetic.h"
#include "raster/simd/shaders/operands.h"

RC_SIMD_BEGIN
namespace {

using shader::Opcode;

constexpr Groups first_group{{0}, 1};

// Each is an expression of floats x, y, z and w, or of integers a, b and c.
#define RC_FLOATS_1(...) r.map<1>([](Float x) RC_LAMBDA { return __VA_ARGS__; })
#define RC_FLOATS_2(...) r.map<2>([](Float x, Float y) RC_LAMBDA { return __VA_ARGS__; })
#define RC_FLOATS_3(...) r.map<3>([](Float x, Float y, Float z) RC_LAMBDA { return __VA_ARGS__; })
#define RC_INTS_1(...) r.map<1>([](Int a) RC_LAMBDA { return __VA_ARGS__; })
#define RC_INTS_2(...) r.map<2>([](Int a, Int b) RC_LAMBDA { return __VA_ARGS__; })

// In two loops, since one would wait on its own long chain.
void raise_to_power(const ShaderOperands& r) {
  RC_FLOATS_2(or_zero(!(y == 0.0F), y * glsl::binary_logarithm(x)));
  const Instruction in_place{Opcode::exp2, 0, r.instruction.out, {r.instruction.out}};
  ShaderOperands{r.memory, in_place, r.groups}.map<1>(
      [](Float x) RC_LAMBDA { return glsl::power_of_two(x); });
}

RC_INLINE void compute(const ShaderOperands& r, const ShaderPlan& plan) {
  using namespace glsl;
  const shader::Word immediate = r.instruction.immediate;
  switch (r.instruction.opcode) {
    case Opcode::add: return RC_FLOATS_2(x + y);
    case Opcode::subtract: return RC_FLOATS_2(x - y);
    case Opcode::multiply: return RC_FLOATS_2(x * y);
    case Opcode::divide: return RC_FLOATS_2(x / y);
    case Opcode::min: return RC_FLOATS_2(least(x, y));
    case Opcode::max: return RC_FLOATS_2(greatest(x, y));
    case Opcode::negate: return RC_FLOATS_1(-x);
    case Opcode::abs: return RC_FLOATS_1(abs(x));
    case Opcode::floor: return RC_FLOATS_1(floor(x));
    case Opcode::fract: return RC_FLOATS_1(x - floor(x));
    case Opcode::round_even: return RC_FLOATS_1(nearest_even(x));
    case Opcode::sqrt: return RC_FLOATS_1(sqrt(x));
    case Opcode::exp2: return RC_FLOATS_1(power_of_two(x));
    case Opcode::log2: return RC_FLOATS_1(binary_logarithm(x));
    case Opcode::pow: return raise_to_power(r);
    case Opcode::sin: return RC_FLOATS_1(sine<false>(x));
    case Opcode::cos: return RC_FLOATS_1(sine<true>(x));
    case Opcode::less: return RC_FLOATS_2(x < y);
    case Opcode::less_equal: return RC_FLOATS_2(x <= y);
    case Opcode::equal: return RC_FLOATS_2(x == y);
    case Opcode::dfdx: return RC_FLOATS_1(quad_column<1>(x) - quad_column<0>(x));
    case Opcode::dfdy: return RC_FLOATS_1(lower_halves(x, x) - upper_halves(x, x));

    case Opcode::iadd: return RC_INTS_2(a + b);
    case Opcode::isubtract: return RC_INTS_2(a - b);
    case Opcode::imultiply: return RC_INTS_2(a * b);
    case Opcode::idivide:
    case Opcode::udivide:
      return r.map<2>([opcode = r.instruction.opcode](Int a, Int b)
                          RC_LAMBDA { return quotient(opcode, a, b); });
    case Opcode::imin: return RC_INTS_2(min(a, b));
    case Opcode::imax: return RC_INTS_2(max(a, b));
    case Opcode::iless: return RC_INTS_2(a < b);
    case Opcode::uless: return RC_INTS_2(unsigned_less(a, b));
    case Opcode::iequal: return RC_INTS_2(a == b);
    case Opcode::shift_left: return RC_INTS_2(a << (b & 31));
    case Opcode::ishift_right: return RC_INTS_2(a >> (b & 31));
    case Opcode::ushift_right: return RC_INTS_2(shift_zeros_right(a, b & 31));

    case Opcode::bit_and: return RC_INTS_2(a & b);
    case Opcode::bit_or: return RC_INTS_2(a | b);
    case Opcode::bit_xor: return RC_INTS_2(a ^ b);
    case Opcode::bit_not: return RC_INTS_1(a ^ -1);
    case Opcode::and_not: return RC_INTS_2(a & (b ^ -1));
    case Opcode::select: return RC_FLOATS_3(select(to_mask(as<Int>(x)), y, z));
    case Opcode::carry: return RC_INTS_1(a);

    case Opcode::float_to_int: return RC_FLOATS_1(truncated(x));
    case Opcode::float_to_uint: return RC_FLOATS_1(truncated_unsigned(x));
    case Opcode::int_to_float: return RC_INTS_1(to_float(a));
    case Opcode::uint_to_float: return RC_INTS_1(unsigned_to_float(a));
    case Opcode::float_bits: return RC_FLOATS_1(select(x == x, x, not_a_number));

    case Opcode::multiply_add: return RC_FLOATS_3(x * y + z);
    case Opcode::multiply_sub: return RC_FLOATS_3(x * y - z);
    case Opcode::sub_multiply: return RC_FLOATS_3(z - x * y);
    case Opcode::mix: return RC_FLOATS_3(x + (y - x) * z);
    case Opcode::clamp: return RC_FLOATS_3(least(greatest(x, y), z));
    case Opcode::dot2:
      return r.map<4>([](Float x, Float y, Float z, Float w) RC_LAMBDA { return x * y + z * w; });

    case Opcode::constant:
    case Opcode::uniform: {
      const std::span<const shader::Word> words = plan.memories[shader::memory::uniforms];
      const shader::Word word = r.instruction.opcode == Opcode::constant ? immediate
                                : immediate < words.size()               ? words[immediate]
                                                                         : 0;
      return r.map<0>([=]() RC_LAMBDA { return Int(static_cast<std::int32_t>(word)); });
    }
    case Opcode::read: return read_memory(r, plan.memories[immediate]);
    case Opcode::lookup: return look_up_texture(r, plan);
    default: return access_array(r, *plan.bytecode);
  }
}

#undef RC_FLOATS_1
#undef RC_FLOATS_2
#undef RC_FLOATS_3
#undef RC_INTS_1
#undef RC_INTS_2

class Machine {
 public:
  Machine(const ShaderPlan& plan, ShaderMemory& memory, const ShaderObserver* observer)
      : plan_(plan), memory_(memory), floats_(memory.floats()), observer_(observer) {}

  void run(const std::vector<Instruction>& instructions, int count) {
    Groups* groups = memory_.groups.data();
    groups->count = 0;
    for (int first = 0; first < count; first += group_lanes)
      groups->first_lanes[groups->count++] = first;
    const Instruction* const start = instructions.data();
    for (const Instruction *next = start, *end = start + instructions.size(); next != end;) {
      const Instruction& instruction = *next++;
      if (instruction.stretch != nullptr) {
        run_stretch(instruction.stretch, *groups);
        continue;
      }
      switch (instruction.opcode) {
        case Opcode::region:
          narrow(instruction.in[0], groups[0], groups[1]);
          groups[1].count > 0 ? void(++groups) : void(next = start + instruction.immediate);
          break;
        case Opcode::end_region: --groups; break;
        case Opcode::loop:
          enter_loop(instruction.in[0], groups[0]);
          start_pass(instruction, groups[0], groups[1]);
          groups[1].count > 0 ? void(++groups) : void(next = start + instruction.immediate);
          break;
        case Opcode::end_loop:
          start_pass(instruction, *groups, *groups);
          groups->count > 0 ? void(next = start + instruction.immediate) : void(--groups);
          break;
        case Opcode::emit:
        case Opcode::end_primitive:
        case Opcode::note: announce(instruction, *groups); break;
        default: {
          const bool is_shared = instruction.out.is_shared() && has_result(instruction.opcode);
          compute({floats_, instruction, is_shared ? first_group : *groups}, plan_);
        }
      }
    }
  }

 private:
  RC_INLINE void run_stretch(Stretch stretch, const Groups& groups) const {
    for (const std::uint32_t first : groups) stretch(floats_ + first, floats_, constants_);
  }

  static bool has_result(Opcode opcode) {
    return opcode != Opcode::lookup && opcode != Opcode::store && opcode != Opcode::clear;
  }

  // Keeps the groups in which `mask_at(lane)` is true somewhere. `to` may be `from`.
  template <class MaskAt>
  RC_INLINE static void keep_if(const Groups& from, Groups& to, const MaskAt& mask_at) {
    int count = 0;
    for (const std::uint32_t first : from) {
      Int any = mask_at(first);
      for (int i = lanes; i < group_lanes; i += lanes) any = any | mask_at(first + i);
      to.first_lanes[count] = first;
      count += bits_of(to_mask(any)) != 0 ? 1 : 0;
    }
    to.count = count;
  }

  RC_INLINE void narrow(Place mask, const Groups& from, Groups& to) const {
    const float* const words = floats_ + mask.first;
    keep_if(from, to,
            [&](std::uint32_t i) RC_LAMBDA { return load<Int>(words + (i & mask.lane_mask)); });
  }

  // Lanes that nobody will look at take no part, or their inputs might keep a loop going.
  void enter_loop(Place running, const Groups& groups) const {
    if (running.is_shared()) return;
    float* const words = floats_ + running.first;
    for (const std::uint32_t first : groups) {
      for (std::uint32_t i = first; i < first + group_lanes; i += lanes) {
        Int wanted = load<Int>(memory_.covered, i);
        if (plan_.bytecode->reads_quads) {
          wanted = wanted | as<Int>(swap_quad_columns(as<Float>(wanted)));
          wanted = wanted | as<Int>(swap_quad_rows(as<Float>(wanted)));
        }
        store(load<Int>(words + i) & wanted, words + i);
      }
    }
  }

  // Each lane counts its own passes, so where it stops does not depend on the others in its batch.
  RC_INLINE void start_pass(const Instruction& loop, const Groups& from, Groups& to) {
    const Place running = loop.in[0];
    const int limit = plan_.loop_limit->passes;
    if (running.is_shared()) {
      to = from;
      if (memory_.word(running, 0) == 0) {
        to.count = 0;
      } else if (++shared_passes_ > limit) {
        to.count = 0;
        report_runaway(plan_, loop.out.first);
      }
      return;
    }
    float* const words = floats_ + running.first;
    Plane& counts = memory_.passes;
    keep_if(from, to, [&](std::uint32_t i) RC_LAMBDA {
      const Int is_running = load<Int>(words + i);
      store(load<Int>(counts, i) - is_running, counts, i);
      return is_running;
    });
    if (++most_passes_ > limit) [[unlikely]]
      stop_runaways(loop, to);
  }

  void stop_runaways(const Instruction& loop, Groups& groups) const {
    float* const words = floats_ + loop.in[0].first;
    Int stopped = 0;
    keep_if(groups, groups, [&](std::uint32_t i) RC_LAMBDA {
      const Int is_past = to_bits(load<Int>(memory_.passes, i) > plan_.loop_limit->passes);
      const Int is_running = load<Int>(words + i);
      stopped = stopped | (is_running & is_past & load<Int>(memory_.covered, i));
      store(is_running & (is_past ^ -1), words + i);
      return load<Int>(words + i);
    });
    if (bits_of(to_mask(stopped)) != 0) report_runaway(plan_, loop.out.first);
  }

  void announce(const Instruction& instruction, const Groups& groups) const {
    if (observer_ == nullptr && !plan_.bytecode->code.discards) return;
    memory_.emitted = {};
    const Place mask = instruction.in[0];
    for (const std::uint32_t first : groups) {
      std::copy_n(floats_ + mask.first + (first & mask.lane_mask), group_lanes,
                  &memory_.emitted.values[first]);
    }
    if (observer_ == nullptr) return;
    (*observer_)(instruction);
    if (instruction.opcode == Opcode::note) memory_.emitted = {};
  }

  const ShaderPlan& plan_;
  ShaderMemory& memory_;
  float* const floats_;
  const ShaderObserver* const observer_;
  const void* const constants_ = x86::NativeCode::constants();
  std::int64_t shared_passes_ = 0;  // through the loops that all lanes take together
  std::int64_t most_passes_ = 0;    // that any lane may have made through the others
};

}  // namespace

void run_shader(const ShaderPlan& plan, ShaderMemory& memory, int count,
                const ShaderObserver* observer) {
  const Bytecode& bytecode = *plan.bytecode;
  Machine machine(plan, memory, observer);
  if (memory.prologue_of != &plan) {
    machine.run(bytecode.prologue, batch_size);
    memory.body =
        has_avx2 ? &bytecode.native.get<x86::NativeCode>(bytecode, true)->body : &bytecode.body;
    memory.prologue_of = &plan;
  }
  if (bytecode.has_loops) memory.passes = {};
  if (bytecode.code.discards) memory.emitted = {};
  machine.run(*memory.body, count);
}

RC_SIMD_END
