#include "raster/simd/stages/stages.h"

#include "raster/simd/color.h"
#include "raster/simd/stages/varyings.h"

RC_SIMD_BEGIN
namespace {

template <int count>
void interpolate_floats(const FragmentBatch& batch, int slot, const Register& weights,
                        Register& out) {
  for_each_interpolated(batch, slot, weights,
                        [&](std::ptrdiff_t i, auto /*pieces*/, const Words& value) RC_LAMBDA {
                          store(value.w0, out[0], i);
                          if (count > 1) store(value.w1, out[1], i);
                          if (count > 2) store(value.w2, out[2], i);
                          if (count > 3) store(value.w3, out[3], i);
                        });
}

// Gives the address of the stage's varying in vertex k of a primitive, for the side that shows.
RC_INLINE auto color_slots(const FragmentBatch& batch, const Stage& stage) {
  const Slot* slots = batch.job.geometry.slots.data() + stage.index;
  const unsigned back_offset = stage.is_two_sided ? 1 : 0;
  return [=](const Primitive& primitive, int k) RC_LAMBDA {
    return slots + primitive.vertices[k] + (primitive.is_back & back_offset);
  };
}

// Only a shader's colours have two sides in floats.
void interpolate_two_sided(const FragmentBatch& batch, const Stage& stage, const Register& weights,
                           Register& out) {
  const auto slot_of = color_slots(batch, stage);
  for_each_vector(
      batch, [&](const auto& records) RC_LAMBDA { return fetch_varying<Float>(records, slot_of); },
      [&](std::ptrdiff_t i, auto /*pieces*/, const VaryingRecords<Float>& a)
          RC_LAMBDA { store(interpolated(a, load(weights[0], i), load(weights[1], i)), out, i); });
}

// For weights from 0 to 1.
struct Interpolation {
  RC_INLINE static Pair weight(Float w) { return to_fixed_twice(w); }
  RC_INLINE static Pair sum(Pair base, Pair change1, Pair change2) {
    return max(saturated_add(base + change1, change2), 0);
  }
};

// Where a pixel's centre may be outside the primitive, weights may be from -4 to 4. They are kept
// as w / 4 in 15 bits, and the sum is base + 4 * (change1 + change2).
struct Extrapolation {
  RC_INLINE static Pair weight(Float w) {
    return pick_bytes<0, 1, 0, 1>(round_to_int(clamp(w * 8192.0F, -fixed_one, fixed_one)));
  }
  RC_INLINE static Pair sum(Pair base, Pair change1, Pair change2) {
    const Pair change = saturated_add(change1, change2);
    const Pair twice = saturated_add(change, change);
    return max(saturated_add(base, saturated_add(twice, twice)), 0);
  }
};

template <int count, class Method>
void interpolate_pairs(const FragmentBatch& batch, const Stage& stage, const Register& weights,
                       Register& out) {
  const auto slot_of = color_slots(batch, stage);
  for_each_vector(
      batch, [&](const auto& records) RC_LAMBDA { return fetch_varying<Pair>(records, slot_of); },
      [&](std::ptrdiff_t i, auto /*pieces*/, const VaryingRecords<Pair>& a) RC_LAMBDA {
        const Pair w1 = Method::weight(load(weights[0], i));
        const Pair w2 = Method::weight(load(weights[1], i));
        for_each_quad_lane<count>([&](auto c) RC_LAMBDA {
          store(Method::sum(from_quad_lane<c>(a.base), multiply_q15(from_quad_lane<c>(a.to1), w1),
                            multiply_q15(from_quad_lane<c>(a.to2), w2)),
                out[c], i);
        });
      });
}

}  // namespace

void find_barycentrics(const FragmentBatch& batch, Register& out) {
  struct Planes {
    Float anchor_and_divisor, weights;
  };
  // Without perspective the divisor is exactly 1.
  const bool divides = !batch.is_one_primitive ||
                       batch.tile.queue.setups[batch.pieces[0].setup()].divisor != vec2(0);

  for_each_vector(
      batch,
      [](const auto& records) RC_LAMBDA {
        return Planes{
            records([](const PrimitiveSetup& setup) RC_LAMBDA { return &setup.anchor; }),
            records([](const PrimitiveSetup& setup) RC_LAMBDA { return &setup.weight1; })};
      },
      [&](std::ptrdiff_t i, auto pieces, const Planes& p) RC_LAMBDA {
        const Float dx = x_of(pieces) - from_quad_lane<0>(p.anchor_and_divisor);
        const Float dy = y_of(pieces) - from_quad_lane<1>(p.anchor_and_divisor);
        Float w1 = from_quad_lane<0>(p.weights) * dx + from_quad_lane<1>(p.weights) * dy;
        Float w2 = from_quad_lane<2>(p.weights) * dx + from_quad_lane<3>(p.weights) * dy;
        if (divides) {
          const Float scale = 1.0F / (1.0F + from_quad_lane<2>(p.anchor_and_divisor) * dx +
                                      from_quad_lane<3>(p.anchor_and_divisor) * dy);
          w1 = w1 * scale;
          w2 = w2 * scale;
        }
        store(w1, out[0], i);
        store(w2, out[1], i);
      });
}

void interpolate(const FragmentBatch& batch, const Stage& stage, const Register& weights,
                 Register& out) {
  if (stage.is_two_sided) return interpolate_two_sided(batch, stage, weights, out);
  if (stage.type == Type::scalar) interpolate_floats<1>(batch, stage.index, weights, out);
  if (stage.type == Type::vec2) interpolate_floats<2>(batch, stage.index, weights, out);
  if (stage.type == Type::vec3) interpolate_floats<3>(batch, stage.index, weights, out);
  if (stage.type == Type::vec4) interpolate_floats<4>(batch, stage.index, weights, out);
}

void interpolate_colors(const FragmentBatch& batch, const Stage& stage, const Register& weights,
                        Register& out) {
  if (batch.state.is_multisampled || batch.face.shape == PolygonMode::line) {
    return stage.type == Type::color
               ? interpolate_pairs<2, Extrapolation>(batch, stage, weights, out)
               : interpolate_pairs<4, Extrapolation>(batch, stage, weights, out);
  }
  stage.type == Type::color ? interpolate_pairs<2, Interpolation>(batch, stage, weights, out)
                            : interpolate_pairs<4, Interpolation>(batch, stage, weights, out);
}

void copy_flat(const FragmentBatch& batch, const Stage& stage, Register& out) {
  const auto slot_of = color_slots(batch, stage);
  for_each_vector(
      batch,
      [&](const auto& records) RC_LAMBDA {
        return records([&](const PrimitiveSetup& setup)
                           RC_LAMBDA { return slot_of(setup.primitive, 2); });
      },
      [&](std::ptrdiff_t i, auto /*pieces*/, Float colors) RC_LAMBDA {
        for_each_quad_lane<4>([&](auto c)
                                  RC_LAMBDA { store(from_quad_lane<c>(colors), out[c], i); });
      });
}

// A box filter along and across a line, and along a point's radius.
void antialias(const FragmentBatch& batch, const Register& point_size, Register& out) {
  const StatePlan& state = batch.state;
  const bool is_line = batch.face.shape == PolygonMode::line && state.lines.smooth;
  const bool is_point = batch.face.shape == PolygonMode::point && state.points.smooth;
  const ivec2 origin = batch.job.origin() * subpixels;
  const Slot* slots = batch.job.geometry.slots.data();
  const auto slot_of = [&](const Primitive& primitive, int k)
                           RC_LAMBDA { return slots + primitive.vertices[k]; };
  const auto in_pixels = [](Int value) RC_LAMBDA { return to_float(value) * (1.0F / subpixels); };
  const auto share = [](Float inside_by) RC_LAMBDA { return clamp(inside_by + 0.5F, 0.0F, 1.0F); };
  for_each_vector(
      batch, [&](const auto& records) RC_LAMBDA { return fetch_varying<Int>(records, slot_of); },
      [&](std::ptrdiff_t i, auto pieces, const VaryingRecords<Int>& a) RC_LAMBDA {
        const Vec3 p{x_of(pieces) - in_pixels(from_quad_lane<0>(a.base) - origin.x),
                     y_of(pieces) - in_pixels(from_quad_lane<1>(a.base) - origin.y), 0.0F};
        const Vec3 line{in_pixels(from_quad_lane<0>(a.to1)), in_pixels(from_quad_lane<1>(a.to1)),
                        0.0F};
        Float coverage = 1.0F;
        if (is_line) {
          const Vec3 unit = normalize(line);
          coverage = share(state.lines.width / 2 - abs(cross(unit, p).z)) *
                     share(min(dot(unit, p), dot(unit, line - p)));
        }
        if (is_point) coverage = share(0.5F * load(point_size[0], i) - dot(p, normalize(p)));
        store(to_color({1.0F, 1.0F, 1.0F}, coverage), out, i);
      });
}

void face_viewer(const FragmentBatch& batch, const Register& normal, Register& out) {
  for_each_vector(
      batch,
      [](const auto& records) RC_LAMBDA {
        return records([](const PrimitiveSetup& setup) RC_LAMBDA { return &setup.primitive; });
      },
      [&](std::ptrdiff_t i, auto /*pieces*/, Float primitive) RC_LAMBDA {
        const Mask is_back = from_quad_lane<3>(as<Int>(primitive)) < 0;  // the last word's top bit
        store(load_vec3(normal, i) * select(is_back, Float(-1.0F), 1.0F), out, i);
      });
}

RC_SIMD_END
