#include "raster/plan/shaders/x86/native_code.h"

#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>
#include <unordered_map>

#include "raster/plan/shaders/x86/vector_function.h"

namespace rc::raster::x86 {
namespace {

using shader::Opcode;
using shader::Word;
using Value = VectorFunction::Value;
using KnownWords = std::unordered_map<std::uint32_t, Word>;  // by their shared places

// In instructions. Longer ones gain nothing, and each should stay in cache for all of a batch.
constexpr std::size_t longest_stretch = 256;

constexpr std::array<Word, 8> constant_words{
    0x8000'0000, 0x7FFF'FFFF, shader::true_word,      31,
    16,          0xFFFF,      shader::to_word(65536), shader::to_word(0x1.FFFFFEp30F)};

bool is_translated(const Instruction& instruction) {
  using enum Opcode;
  constexpr std::array too_long{exp2,    log2,    pow,           sin,       cos,
                                idivide, udivide, float_to_uint, float_bits};
  return (is_pure(instruction.opcode) || instruction.opcode == carry) &&
         !instruction.out.is_shared() && std::ranges::count(too_long, instruction.opcode) == 0;
}

class Translator {
 public:
  explicit Translator(const KnownWords& known) : known_(known) {}

  // The two halves of a group take turns, so that one works while the other waits for a result.
  void add(const Instruction& instruction, bool is_result) {
    for (first_lane_ = 0; first_lane_ < group_lanes; first_lane_ += vector_lanes) {
      const Value result = translate(instruction.opcode, instruction.in);
      function.set_home(result, address_of(instruction.out), is_result);
      values_[address_of(instruction.out).offset] = result;
    }
  }

  VectorFunction function;

 private:
  Address address_of(Place place) const {
    return {place.is_shared() ? Pointer::rsi : Pointer::rdi,
            (place.first + (first_lane_ & place.lane_mask)) * 4};
  }

  Value value_at(Place place) {
    const auto [entry, is_new] = values_.try_emplace(address_of(place).offset);
    if (is_new) entry->second = function.at(address_of(place));
    return entry->second;
  }

  std::optional<Word> word_at(Place place) const {
    const auto found = known_.find(place.first);
    return found != known_.end() ? std::optional(found->second) : std::nullopt;
  }

  Value word(Word wanted) {
    const auto row = std::ranges::find(constant_words, wanted) - constant_words.begin();
    return function.at({Pointer::rdx, static_cast<std::uint32_t>(row * vector_lanes * 4)});
  }

  // The CPU's min and max give their second operand if either is NaN.
  Value bound(const Mnemonic& mnemonic, Value value, Place place) {
    const Value limit = value_at(place), result = function.apply(mnemonic, value, limit);
    if (const auto known = word_at(place); known && !std::isnan(shader::to_float(*known)))
      return result;
    return function.apply(vblendvps, result, value, function.apply(vcmpunordps, limit, limit));
  }

  Value shift(const Mnemonic& mnemonic, Value value, Place count) {
    const bool is_in_range = word_at(count).value_or(32) < 32;
    return function.apply(
        mnemonic, value,
        is_in_range ? value_at(count) : function.apply(vandps, value_at(count), word(31)));
  }

  Value translate(Opcode opcode, const std::array<Place, 4>& places) {
    std::array<Value, 4> in{};
    for (int k = 0; k < row_of(opcode).operands; ++k) in[k] = value_at(places[k]);
    const auto [a, b, c, d] = in;
    const auto op = [&](const Mnemonic& mnemonic, auto... operands) {
      return function.apply(mnemonic, operands...);
    };
    switch (opcode) {
      case Opcode::add: return op(vaddps, a, b);
      case Opcode::subtract: return op(vsubps, a, b);
      case Opcode::multiply: return op(vmulps, a, b);
      case Opcode::divide: return op(vdivps, a, b);
      case Opcode::min: return bound(vminps, a, places[1]);
      case Opcode::max: return bound(vmaxps, a, places[1]);
      case Opcode::negate: return op(vxorps, a, word(0x8000'0000));
      case Opcode::abs: return op(vandps, a, word(0x7FFF'FFFF));
      case Opcode::floor: return op(vround_down, a);
      case Opcode::fract: return op(vsubps, a, op(vround_down, a));
      case Opcode::round_even: return op(vround_even, a);
      case Opcode::sqrt: return op(vsqrtps, a);
      case Opcode::less: return op(vcmpltps, a, b);
      case Opcode::less_equal: return op(vcmpleps, a, b);
      case Opcode::equal: return op(vcmpeqps, a, b);

      case Opcode::iadd: return op(vpaddd, a, b);
      case Opcode::isubtract: return op(vpsubd, a, b);
      case Opcode::imultiply: return op(vpmulld, a, b);
      case Opcode::imin: return op(vpminsd, a, b);
      case Opcode::imax: return op(vpmaxsd, a, b);
      case Opcode::iless: return op(vpcmpgtd, b, a);
      case Opcode::uless:
        return op(vpcmpgtd, op(vxorps, b, word(0x8000'0000)), op(vxorps, a, word(0x8000'0000)));
      case Opcode::iequal: return op(vpcmpeqd, a, b);
      case Opcode::shift_left: return shift(vpsllvd, a, places[1]);
      case Opcode::ishift_right: return shift(vpsravd, a, places[1]);
      case Opcode::ushift_right: return shift(vpsrlvd, a, places[1]);

      case Opcode::bit_and: return op(vandps, a, b);
      case Opcode::bit_or: return op(vorps, a, b);
      case Opcode::bit_xor: return op(vxorps, a, b);
      case Opcode::bit_not: return op(vxorps, a, word(shader::true_word));
      case Opcode::and_not: return op(vandnps, b, a);
      case Opcode::select: return op(vblendvps, c, b, a);

      case Opcode::float_to_int:  // what is too low converts to the least integer by itself
        return op(vcvttps2dq, op(vminps, op(vandps, a, op(vcmpeqps, a, a)),
                                 word(shader::to_word(0x1.FFFFFEp30F))));
      case Opcode::int_to_float: return op(vcvtdq2ps, a);
      case Opcode::uint_to_float: {
        const Value high =
            op(vmulps, op(vcvtdq2ps, op(vpsrlvd, a, word(16))), word(shader::to_word(65536)));
        return op(vaddps, high, op(vcvtdq2ps, op(vandps, a, word(0xFFFF))));
      }

      case Opcode::multiply_add: return op(vaddps, op(vmulps, a, b), c);
      case Opcode::multiply_sub: return op(vsubps, op(vmulps, a, b), c);
      case Opcode::sub_multiply: return op(vsubps, c, op(vmulps, a, b));
      case Opcode::dot2: return op(vaddps, op(vmulps, a, b), op(vmulps, c, d));
      case Opcode::mix: return op(vaddps, a, op(vmulps, op(vsubps, b, a), c));
      case Opcode::clamp: return bound(vminps, bound(vmaxps, a, places[1]), places[2]);
      default: return op(vmovups_load, a);  // a copy
    }
  }

  const KnownWords& known_;
  std::uint32_t first_lane_ = 0;
  std::unordered_map<std::uint32_t, Value> values_;  // what each address holds by now
};

}  // namespace

NativeCode::NativeCode(const Bytecode& bytecode, bool /*key*/) {
  KnownWords known;
  for (const Instruction& instruction : bytecode.prologue) {
    if (instruction.opcode == Opcode::constant)
      known[instruction.out.first] = instruction.immediate;
  }
  const std::vector<Instruction>& all = bytecode.body;
  Encoder encoder;
  std::vector<std::pair<std::size_t, std::size_t>> entries;  // in the body, and in the code
  std::vector<Word> moved(all.size() + 1);
  for (std::size_t first = 0, end = 0; first < all.size(); first = std::max(end, first + 1)) {
    for (end = first; end < all.size() && end - first < longest_stretch && is_translated(all[end]);)
      ++end;
    moved[first] = body.size();
    body.push_back(all[first]);
    if (end - first < 2) continue;
    Translator translator(known);
    for (const Instruction& instruction : std::span(all).subspan(first, end - first))
      translator.add(instruction, end == all.size() || instruction.last_step >= all[end].step);
    translator.function.encode(encoder);
    entries.emplace_back(body.size() - 1, encoder.start);
  }
  moved.back() = body.size();
  for (Instruction& instruction : body) {
    using enum Opcode;
    if (instruction.opcode == region || instruction.opcode == loop ||
        instruction.opcode == end_loop)
      instruction.immediate = moved[instruction.immediate];
  }

  size_ = encoder.bytes.size();
  memory_ = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory_ == MAP_FAILED || mprotect(std::memcpy(memory_, encoder.bytes.data(), size_), size_,
                                        PROT_READ | PROT_EXEC) != 0) {
    body = all;
    return;
  }
  for (const auto& [place, offset] : entries)
    body[place].stretch = reinterpret_cast<Stretch>(static_cast<char*>(memory_) + offset);
}

NativeCode::~NativeCode() {
  if (memory_ != MAP_FAILED) munmap(memory_, size_);
}

const void* NativeCode::constants() {
  alignas(64) static constexpr auto rows = [] {
    std::array<std::array<Word, vector_lanes>, constant_words.size()> table{};
    for (std::size_t row = 0; row < table.size(); ++row) table[row].fill(constant_words[row]);
    return table;
  }();
  return rows.data();
}

}  // namespace rc::raster::x86
