// Vectors of floats and integers, as wide as the target has. Only this file knows Highway.
//
// Every operation here gives the same bits on every target. That rules out fused multiply-adds,
// the hardware's approximate reciprocals, and converting a float that is out of range.
#pragma once

#include <hwy/base.h>
#include <hwy/detect_targets.h>

// The portable target is for checking the others. Inlined, its loops take minutes to compile.
#if HWY_BASELINE_TARGETS == HWY_EMU128
#undef HWY_API
#define HWY_API static inline
#define RC_ALWAYS_INLINE
#else
#define RC_ALWAYS_INLINE __attribute__((always_inline))
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

// Code between these is compiled with the target's instructions, in a namespace of its own.
// The pragmas come last, because GCC 14 drops whatever follows one in a macro.
#define RC_SIMD_BEGIN                   \
  namespace rc::raster::HWY_NAMESPACE { \
  HWY_BEFORE_NAMESPACE();
#define RC_SIMD_END \
  }                 \
  HWY_AFTER_NAMESPACE();

// For small functions, and for lambdas, whose vectors must stay in registers.
#define RC_INLINE inline RC_ALWAYS_INLINE
#define RC_LAMBDA RC_ALWAYS_INLINE

RC_SIMD_BEGIN

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;

inline constexpr int lanes = hn::MaxLanes(Tag<float>());  // 4, 8 or 16
inline constexpr bool has_avx2 = HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3;
inline constexpr int quads_per_vector = lanes / 4;

// One value for each lane, where scalar code can reach them.
using LaneInts = std::array<std::int32_t, lanes>;

struct Mask {
  hn::Mask<Tag<float>> v;
};

struct Float {
  hn::Vec<Tag<float>> v;
  Float() = default;
  RC_INLINE Float(hn::Vec<Tag<float>> vector) : v(vector) {}
  RC_INLINE Float(float value) : v(hn::Set(Tag<float>(), value)) {}
};

// Arithmetic wraps around.
struct Int {
  hn::Vec<Tag<std::int32_t>> v;
  Int() = default;
  RC_INLINE Int(hn::Vec<Tag<std::int32_t>> vector) : v(vector) {}
  RC_INLINE Int(std::int32_t value) : v(hn::Set(Tag<std::int32_t>(), value)) {}
};

// Two 16-bit integers in each lane. Arithmetic wraps around unless it says otherwise.
struct Pair {
  hn::Vec<Tag<std::int16_t>> v;
  Pair() = default;
  RC_INLINE Pair(hn::Vec<Tag<std::int16_t>> vector) : v(vector) {}
  RC_INLINE Pair(int both) : v(hn::Set(Tag<std::int16_t>(), static_cast<std::int16_t>(both))) {}
};

// The same bits as another type.
template <class To, class From>
RC_INLINE To as(From from) {
  return hn::BitCast(hn::DFromV<decltype(To::v)>(), from.v);
}

// Masks. Lane i is bit i.
RC_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.v, b.v)}; }
RC_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.v, b.v)}; }
RC_INLINE Mask operator!(Mask a) { return {hn::Not(a.v)}; }
RC_INLINE Mask and_not(Mask a, Mask b) { return {hn::AndNot(b.v, a.v)}; }
template <class D>
RC_INLINE auto mask_of(D d, unsigned bits) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4  // one load, where Highway takes four steps
  static constexpr auto table = [] {
    std::array<std::array<std::int8_t, hn::MaxLanes(D())>, 1 << hn::MaxLanes(D())> rows{};
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t i = 0; i < rows[0].size(); ++i) rows[row][i] = (row >> i & 1) != 0 ? -1 : 0;
    }
    return rows;
  }();
  const auto bytes = hn::LoadU(hn::Rebind<std::int8_t, D>(), table[bits % table.size()].data());
  return hn::MaskFromVec(hn::BitCast(d, hn::PromoteTo(hn::RebindToSigned<D>(), bytes)));
#else
  const std::uint64_t padded = bits;
  return hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&padded));
#endif
}
RC_INLINE Mask mask_of(unsigned bits) { return {mask_of(Tag<float>(), bits)}; }
RC_INLINE unsigned bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes;
  hn::StoreMaskBits(Tag<float>(), mask.v, bytes.data());
  std::conditional_t<(lanes > 8), std::uint16_t, std::uint8_t> bits;  // no more than was stored
  __builtin_memcpy(&bits, bytes.data(), sizeof bits);
  return bits;
}

// Floats. In min and max, only `value` may be NaN, and then the result is `bound`.
RC_INLINE Float operator+(Float a, Float b) { return hn::Add(a.v, b.v); }
RC_INLINE Float operator-(Float a, Float b) { return hn::Sub(a.v, b.v); }
RC_INLINE Float operator*(Float a, Float b) { return hn::Mul(a.v, b.v); }
RC_INLINE Float operator/(Float a, Float b) {
#if HWY_TARGET == HWY_EMU128  // whose own, in Highway 1.2, makes x / 0 a 0
  for (int i = 0; i < lanes; ++i) a.v.raw[i] /= b.v.raw[i];
  return a;
#else
  return hn::Div(a.v, b.v);
#endif
}
RC_INLINE Float operator-(Float a) { return hn::Neg(a.v); }
RC_INLINE Mask operator<(Float a, Float b) { return {hn::Lt(a.v, b.v)}; }
RC_INLINE Mask operator>(Float a, Float b) { return {hn::Gt(a.v, b.v)}; }
RC_INLINE Mask operator<=(Float a, Float b) { return {hn::Le(a.v, b.v)}; }
RC_INLINE Mask operator>=(Float a, Float b) { return {hn::Ge(a.v, b.v)}; }
RC_INLINE Mask operator==(Float a, Float b) { return {hn::Eq(a.v, b.v)}; }
RC_INLINE Float min(Float value, Float bound) { return hn::Min(value.v, bound.v); }
RC_INLINE Float max(Float value, Float bound) { return hn::Max(value.v, bound.v); }
RC_INLINE Float clamp(Float value, Float low, Float high) { return min(max(value, low), high); }
// Here a NaN stays.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128
RC_INLINE Float at_most(Float bound, Float value) { return hn::Min(bound.v, value.v); }
RC_INLINE Float at_least(Float bound, Float value) { return hn::Max(bound.v, value.v); }
#else
RC_INLINE Float at_most(Float bound, Float value) {
  return hn::IfThenElse(hn::Lt(bound.v, value.v), bound.v, value.v);
}
RC_INLINE Float at_least(Float bound, Float value) {
  return hn::IfThenElse(hn::Gt(bound.v, value.v), bound.v, value.v);
}
#endif
RC_INLINE Float sqrt(Float a) { return hn::Sqrt(a.v); }
RC_INLINE Float abs(Float a) { return hn::Abs(a.v); }
RC_INLINE Float floor(Float a) {
#if HWY_TARGET == HWY_EMU128  // whose own takes -0 to -1
  for (float& lane : a.v.raw) lane = __builtin_floorf(lane);
  return a;
#else
  return hn::Floor(a.v);
#endif
}
RC_INLINE Float select(Mask mask, Float yes, Float no) {
  return hn::IfThenElse(mask.v, yes.v, no.v);
}
RC_INLINE Float or_zero(Mask mask, Float yes) { return hn::IfThenElseZero(mask.v, yes.v); }

// Integers.
RC_INLINE Int operator+(Int a, Int b) { return hn::Add(a.v, b.v); }
RC_INLINE Int operator-(Int a, Int b) { return hn::Sub(a.v, b.v); }
RC_INLINE Int operator*(Int a, Int b) { return hn::Mul(a.v, b.v); }
RC_INLINE Int operator&(Int a, Int b) { return hn::And(a.v, b.v); }
RC_INLINE Int operator|(Int a, Int b) { return hn::Or(a.v, b.v); }
RC_INLINE Int operator^(Int a, Int b) { return hn::Xor(a.v, b.v); }
RC_INLINE Int operator<<(Int a, int bits) { return hn::ShiftLeftSame(a.v, bits); }
RC_INLINE Int operator<<(Int a, Int bits) { return hn::Shl(a.v, bits.v); }
RC_INLINE Int operator>>(Int a, int bits) { return hn::ShiftRightSame(a.v, bits); }
RC_INLINE Int operator>>(Int a, Int bits) { return hn::Shr(a.v, bits.v); }
RC_INLINE Int shift_zeros_right(Int a, Int bits) {
  const Tag<std::uint32_t> d;
  return hn::BitCast(Tag<std::int32_t>(), hn::Shr(hn::BitCast(d, a.v), hn::BitCast(d, bits.v)));
}
RC_INLINE Mask operator<(Int a, Int b) { return {hn::RebindMask(Tag<float>(), hn::Lt(a.v, b.v))}; }
RC_INLINE Mask operator>(Int a, Int b) { return b < a; }
RC_INLINE Mask operator==(Int a, Int b) { return {hn::RebindMask(Tag<float>(), hn::Eq(a.v, b.v))}; }
RC_INLINE Int min(Int a, Int b) { return hn::Min(a.v, b.v); }
RC_INLINE Int max(Int a, Int b) { return hn::Max(a.v, b.v); }
RC_INLINE Int abs(Int a) { return hn::Abs(a.v); }
RC_INLINE Int lane_numbers() { return hn::Iota(Tag<std::int32_t>(), 0); }
RC_INLINE int first_lane(Int a) { return hn::GetLane(a.v); }
RC_INLINE int lowest_lane(Int a) { return hn::GetLane(hn::MinOfLanes(Tag<std::int32_t>(), a.v)); }
RC_INLINE int highest_lane(Int a) { return hn::GetLane(hn::MaxOfLanes(Tag<std::int32_t>(), a.v)); }
RC_INLINE Int select(Mask mask, Int yes, Int no) {
  return as<Int>(select(mask, as<Float>(yes), as<Float>(no)));
}
RC_INLINE Int select_bits(Int mask, Int yes, Int no) { return no ^ ((yes ^ no) & mask); }
RC_INLINE Float to_float(Int a) { return hn::ConvertTo(Tag<float>(), a.v); }

// Between masks and words whose bits are all alike.
RC_INLINE Int to_bits(Mask mask) { return as<Int>(Float(hn::VecFromMask(Tag<float>(), mask.v))); }
RC_INLINE Mask to_mask(Int bits) { return {hn::MaskFromVec(as<Float>(bits).v)}; }

// Toward zero, for a value that fits.
RC_INLINE Int truncate_to_int(Float a) { return hn::ConvertTo(Tag<std::int32_t>(), a.v); }

// To the nearest integer, ties to even, for a value below 2^31 in size.
RC_INLINE Int round_to_int(Float a) {
#if HWY_TARGET == HWY_EMU128  // whose own rounding is wrong just below a half
  for (float& lane : a.v.raw) lane = __builtin_rintf(lane);
  return hn::ConvertTo(Tag<std::int32_t>(), a.v);
#elif HWY_TARGET == HWY_AVX3  // on x86, Highway adds four instructions to saturate
  return decltype(Int::v){_mm512_cvtps_epi32(a.v.raw)};
#elif HWY_TARGET == HWY_AVX2
  return decltype(Int::v){_mm256_cvtps_epi32(a.v.raw)};
#else
  return hn::NearestInt(a.v);
#endif
}

// The same for a value from 0 up to 2^23. Floats from 2^23 on are whole numbers, so a + 2^23 has
// round(a) in its low 23 bits. The bits above are its exponent.
RC_INLINE Int round_to_low_bits(Float a) { return as<Int>(a + 0x1p23F); }

// Pairs.
RC_INLINE auto as_unsigned(Pair a) { return hn::BitCast(Tag<std::uint16_t>(), a.v); }
template <class Vector>
RC_INLINE Pair as_pair(Vector v) {
  return hn::BitCast(Tag<std::int16_t>(), v);
}
RC_INLINE Pair operator+(Pair a, Pair b) { return hn::Add(a.v, b.v); }
RC_INLINE Pair operator-(Pair a, Pair b) { return hn::Sub(a.v, b.v); }
RC_INLINE Pair operator*(Pair a, Pair b) { return hn::Mul(a.v, b.v); }
RC_INLINE Pair operator&(Pair a, Pair b) { return hn::And(a.v, b.v); }
RC_INLINE Pair operator|(Pair a, Pair b) { return hn::Or(a.v, b.v); }
RC_INLINE Pair operator^(Pair a, Pair b) { return hn::Xor(a.v, b.v); }
RC_INLINE Pair operator<<(Pair a, int bits) { return hn::ShiftLeftSame(a.v, bits); }
RC_INLINE Pair operator>>(Pair a, int bits) {  // shifts zeros in
  return as_pair(hn::ShiftRightSame(as_unsigned(a), bits));
}
RC_INLINE Pair min(Pair a, Pair b) { return hn::Min(a.v, b.v); }
RC_INLINE Pair max(Pair a, Pair b) { return hn::Max(a.v, b.v); }
RC_INLINE Pair saturated_add(Pair a, Pair b) { return hn::SaturatedAdd(a.v, b.v); }
RC_INLINE Pair unsigned_saturated_sub(Pair a, Pair b) {
  return as_pair(hn::SaturatedSub(as_unsigned(a), as_unsigned(b)));
}
RC_INLINE Pair multiply_q15(Pair a, Pair b) { return hn::MulFixedPoint15(a.v, b.v); }  // rounds
RC_INLINE Pair unsigned_multiply_high(Pair a, Pair b) {
  return as_pair(hn::MulHigh(as_unsigned(a), as_unsigned(b)));
}

// Makes each lane of its own bytes b0 to b3, lowest first. A negative index gives zero.
template <int b0, int b1, int b2, int b3, class Vector>
RC_INLINE Pair pick_bytes(Vector a) {
  constexpr auto at = [](int lane, int byte) -> std::uint8_t {
    return byte < 0 ? 0x80 : 4 * lane + byte;
  };
  alignas(16) static constexpr std::array<std::uint8_t, 16> indices{
      at(0, b0), at(0, b1), at(0, b2), at(0, b3), at(1, b0), at(1, b1), at(1, b2), at(1, b3),
      at(2, b0), at(2, b1), at(2, b2), at(2, b3), at(3, b0), at(3, b1), at(3, b2), at(3, b3)};
  const Tag<std::uint8_t> bytes;
  return as_pair(
      hn::TableLookupBytesOr0(hn::BitCast(bytes, a.v), hn::LoadDup128(bytes, indices.data())));
}

// Memory, at any alignment.
template <class Vector = Float>
RC_INLINE Vector load(const void* from) {
  return as<Vector>(Float(hn::LoadU(Tag<float>(), static_cast<const float*>(from))));
}
template <class Vector>
RC_INLINE void store(Vector a, void* to) {
  hn::StoreU(as<Float>(a).v, Tag<float>(), static_cast<float*>(to));
}

// Past the caches, to an address that is a multiple of the vector's size. Other threads see it
// after finish_streaming().
RC_INLINE void stream(Float a, void* to) { hn::Stream(a.v, Tag<float>(), static_cast<float*>(to)); }
RC_INLINE void finish_streaming() { hwy::FlushStream(); }

// Lane i is the 32-bit word `indices[i]` from there.
template <class Vector>
RC_INLINE Vector gather(const void* from, Int indices) {
  return as<Vector>(
      Float(hn::GatherIndex(Tag<float>(), static_cast<const float*>(from), indices.v)));
}

// Starts to load `count` items from `from + offset` into the cache. They need not exist.
template <class T>
RC_INLINE void prefetch(const T* from, std::ptrdiff_t offset, std::size_t count = 1) {
  const std::uintptr_t first = reinterpret_cast<std::uintptr_t>(from) + offset * sizeof(T);
  for (std::size_t i = 0; i < count * sizeof(T); i += 64) {
    __builtin_prefetch(reinterpret_cast<const void*>(first + i));
  }
}

// Splits `lanes` consecutive vectors of n floats into their components.
template <int n>
RC_INLINE void load_components(const float* from, Float (&out)[4]) {
  const Tag<float> d;
  if constexpr (n == 2) hn::LoadInterleaved2(d, from, out[0].v, out[1].v);
  if constexpr (n == 3) hn::LoadInterleaved3(d, from, out[0].v, out[1].v, out[2].v);
  if constexpr (n == 4) hn::LoadInterleaved4(d, from, out[0].v, out[1].v, out[2].v, out[3].v);
}

RC_INLINE void store_components(Float x, Float y, Float z, void* to) {
  hn::StoreInterleaved3(x.v, y.v, z.v, Tag<float>(), static_cast<float*>(to));
}

// Groups of four lanes, which hold a quad of fragments or a 16-byte record.
template <int lane, class Vector>
RC_INLINE Vector from_quad_lane(Vector a) {
  return as<Vector>(Int(hn::Broadcast<lane>(as<Int>(a).v)));
}

RC_INLINE Float swap_quad_columns(Float a) { return hn::Shuffle2301(a.v); }
RC_INLINE Float swap_quad_rows(Float a) { return hn::Shuffle1032(a.v); }

// Each lane takes the value at that end of its row.
template <int column>
RC_INLINE Float quad_column(Float a) {
  return column == 0 ? hn::DupEven(a.v) : hn::DupOdd(a.v);
}

// Calls visit(lane) with compile-time constants.
template <int count, class Visit>
RC_INLINE void for_each_quad_lane(const Visit& visit) {
  if constexpr (count > 1) for_each_quad_lane<count - 1>(visit);
  visit(std::integral_constant<int, count - 1>());
}

template <int quads, class Address>
RC_INLINE auto load_quad_range(int first, const Address& address) {
  const hn::CappedTag<float, 4 * quads> d;
  if constexpr (quads == 1) {
    return hn::LoadU(d, static_cast<const float*>(static_cast<const void*>(address(first))));
  } else {
    return hn::Combine(d, load_quad_range<quads / 2>(first + quads / 2, address),
                       load_quad_range<quads / 2>(first, address));
  }
}

// Calls visit(q, the four lanes of quad q), in order.
template <int quads, class Vector, class Visit>
RC_INLINE void split_quad_range(Vector v, int first, const Visit& visit) {
  if constexpr (quads == 1) {
    visit(first, v);
  } else {
    const hn::Half<hn::CappedTag<float, 4 * quads>> half;
    split_quad_range<quads / 2>(hn::LowerHalf(half, v), first, visit);
    split_quad_range<quads / 2>(hn::UpperHalf(half, v), first + quads / 2, visit);
  }
}

// Quad q is the 16 bytes at address(q).
template <class Vector = Float, class Address>
RC_INLINE Vector load_quads(const Address& address) {
  return as<Vector>(Float(load_quad_range<quads_per_vector>(0, address)));
}

// Writes the lanes for which `mask` has a bit. Only AVX-512 has a masked store that is fast on
// every CPU.
template <class D>
RC_INLINE void store_lanes_where(D d, unsigned mask, hn::Vec<D> words, void* to) {
  const auto chosen = mask_of(d, mask);
  auto* out = static_cast<float*>(to);
#if HWY_TARGET == HWY_AVX3
  hn::BlendedStore(words, chosen, d, out);
#else
  hn::StoreU(hn::IfThenElse(chosen, words, hn::LoadU(d, out)), d, out);
#endif
}
RC_INLINE void store_where(unsigned mask, Int words, void* to) {
  store_lanes_where(Tag<float>(), mask, as<Float>(words).v, to);
}
RC_INLINE void store_quad_where(unsigned mask, const float* from, void* to) {
  const hn::Full128<float> d;
  store_lanes_where(d, mask, hn::LoadU(d, from), to);
}

// Quad q goes to address(q), where masks[q] has a bit. Later quads may overwrite earlier ones.
template <class Address>
RC_INLINE void store_quads_where(const std::array<unsigned, quads_per_vector>& masks, Float words,
                                 const Address& address) {
  split_quad_range<quads_per_vector>(words.v, 0, [&](int q, auto quad) RC_LAMBDA {
    store_lanes_where(hn::Full128<float>(), masks[q], quad, address(q));
  });
}

// Within each quad: (a0 a1 b0 b1) and (a2 a3 b2 b3).
RC_INLINE Float lower_halves(Float a, Float b) {
  const Tag<std::uint64_t> d;
  return hn::BitCast(Tag<float>(),
                     hn::InterleaveLower(d, hn::BitCast(d, a.v), hn::BitCast(d, b.v)));
}
RC_INLINE Float upper_halves(Float a, Float b) {
  const Tag<std::uint64_t> d;
  return hn::BitCast(Tag<float>(),
                     hn::InterleaveUpper(d, hn::BitCast(d, a.v), hn::BitCast(d, b.v)));
}

// The four words of a 16-byte record for each lane.
struct Words {
  Float w0, w1, w2, w3;
};

RC_INLINE Words transpose_quads(const Words& in) {
  const Tag<float> d;
  const Float low01 = hn::InterleaveLower(d, in.w0.v, in.w1.v);
  const Float low23 = hn::InterleaveLower(d, in.w2.v, in.w3.v);
  const Float high01 = hn::InterleaveUpper(d, in.w0.v, in.w1.v);
  const Float high23 = hn::InterleaveUpper(d, in.w2.v, in.w3.v);
  return {lower_halves(low01, low23), upper_halves(low01, low23), lower_halves(high01, high23),
          upper_halves(high01, high23)};
}

// Lane i's record is at address(i). This is far faster than four gathers.
template <class Address>
RC_INLINE Words load_records(const Address& address) {
  const auto row = [&](int lane) RC_LAMBDA {
    return load_quads([&](int quad) RC_LAMBDA { return address(4 * quad + lane); });
  };
  return transpose_quads({row(0), row(1), row(2), row(3)});
}

template <class Address>
RC_INLINE void store_records(const Words& words, const Address& address) {
  const auto row = [&](Float records, int lane) RC_LAMBDA {
    split_quad_range<quads_per_vector>(records.v, 0, [&](int quad, auto record) RC_LAMBDA {
      hn::StoreU(record, hn::Full128<float>(),
                 static_cast<float*>(static_cast<void*>(address(4 * quad + lane))));
    });
  };
  const Words rows = transpose_quads(words);
  row(rows.w0, 0);
  row(rows.w1, 1);
  row(rows.w2, 2);
  row(rows.w3, 3);
}

RC_SIMD_END
