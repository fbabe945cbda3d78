#include "raster/simd/interpolation.h"

#include "raster/simd/color.h"

RC_SIMD_BEGIN
namespace {

// Calls shade(first lane, pieces, fetch(records)) for each vector of the batch. records(address)
// loads, into each quad, the 16 bytes at address(setup) for that quad's triangle.
template <class Fetch, class Shade>
RC_INLINE void for_each_vector(const Batch& batch, const Fetch& fetch, const Shade& shade) {
  const TriangleSetup* setups = batch.tile.queue.setups.data();
  if (batch.is_one_triangle) {
    const auto fetched = fetch([&](const auto& address) RC_LAMBDA {
      return load_quads([&](int) RC_LAMBDA { return address(setups[batch.pieces[0].setup()]); });
    });
    return for_each_part_of_block(
        batch, [&](std::ptrdiff_t i, PartOfBlock part) RC_LAMBDA { shade(i, part, fetched); });
  }
  for_each_few_quads(batch, [&](std::ptrdiff_t i, SomeQuads some) RC_LAMBDA {
    shade(i, some, fetch([&](const auto& address) RC_LAMBDA {
            return load_quads([&](int q)
                                  RC_LAMBDA { return address(setups[some.quads[q].setup()]); });
          }));
  });
}

// Vertex 0's slot, and the differences to those of vertices 1 and 2.
template <class Vector>
struct Attribute {
  Vector base, to1, to2;
};

template <class Vector, class Records, class SlotOf>
RC_INLINE Attribute<Vector> fetch_attribute(const Records& records, const SlotOf& slot_of) {
  const auto vertex = [&](int k) RC_LAMBDA {
    return as<Vector>(
        records([&](const TriangleSetup& setup) RC_LAMBDA { return slot_of(setup.triangle, k); }));
  };
  const Vector base = vertex(0);
  return {base, vertex(1) - base, vertex(2) - base};
}

template <int count>
void interpolate_floats(const Batch& batch, int slot, const Register& weights, Register& out) {
  const Slot* slots = batch.job.geometry.slots.data() + slot;
  const auto slot_of = [&](const Triangle& triangle, int k)
                           RC_LAMBDA { return slots + triangle.vertices[k]; };
  for_each_vector(
      batch,
      [&](const auto& records) RC_LAMBDA { return fetch_attribute<Float>(records, slot_of); },
      [&](std::ptrdiff_t i, auto /*pieces*/, const Attribute<Float>& a) RC_LAMBDA {
        const Float w1 = load(weights[0], i);
        const Float w2 = load(weights[1], i);
        for_each_quad_lane<count>([&](auto c) RC_LAMBDA {
          const Float change = from_quad_lane<c>(a.to1) * w1 + from_quad_lane<c>(a.to2) * w2;
          store(from_quad_lane<c>(a.base) + change, out[c], i);
        });
      });
}

template <int count>
void interpolate_pairs(const Batch& batch, int slot, const Register& weights, Register& out) {
  const Slot* slots = batch.job.geometry.slots.data() + slot;
  const unsigned back_offset = batch.plan.has_back_colors ? 1 : 0;
  const bool is_flat = batch.plan.is_flat;
  const auto slot_of = [&](const Triangle& triangle, int k) RC_LAMBDA {
    return slots + triangle.vertices[is_flat ? 2 : k] + (triangle.is_back & back_offset);
  };
  for_each_vector(
      batch, [&](const auto& records) RC_LAMBDA { return fetch_attribute<Pair>(records, slot_of); },
      [&](std::ptrdiff_t i, auto /*pieces*/, const Attribute<Pair>& a) RC_LAMBDA {
        const Pair w1 = to_fixed_twice(load(weights[0], i));
        const Pair w2 = to_fixed_twice(load(weights[1], i));
        for_each_quad_lane<count>([&](auto c) RC_LAMBDA {
          const Pair along = from_quad_lane<c>(a.base) + multiply_q15(from_quad_lane<c>(a.to1), w1);
          store(max(saturated_add(along, multiply_q15(from_quad_lane<c>(a.to2), w2)), 0), out[c],
                i);
        });
      });
}

}  // namespace

void find_barycentrics(const Batch& batch, Register& out) {
  struct Planes {
    Float anchor_and_divisor, weights;
  };
  // Without perspective the divisor is exactly 1.
  const bool divides =
      !batch.is_one_triangle || batch.tile.queue.setups[batch.pieces[0].setup()].divisor != vec2(0);

  for_each_vector(
      batch,
      [](const auto& records) RC_LAMBDA {
        return Planes{records([](const TriangleSetup& setup) RC_LAMBDA { return &setup.anchor; }),
                      records([](const TriangleSetup& setup) RC_LAMBDA { return &setup.weight1; })};
      },
      [&](std::ptrdiff_t i, auto pieces, const Planes& p) RC_LAMBDA {
        const Float x =
            pieces.at([](Block block) RC_LAMBDA { return pixel_x[block.column()].data(); });
        const Float y =
            pieces.at([](Block block) RC_LAMBDA { return pixel_y[block.row()].data(); });
        const Float dx = x - from_quad_lane<0>(p.anchor_and_divisor);
        const Float dy = y - from_quad_lane<1>(p.anchor_and_divisor);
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

void interpolate(const Batch& batch, const Stage& stage, const Register& weights, Register& out) {
  if (stage.count == 1) interpolate_floats<1>(batch, stage.slot, weights, out);
  if (stage.count == 2) interpolate_floats<2>(batch, stage.slot, weights, out);
  if (stage.count == 3) interpolate_floats<3>(batch, stage.slot, weights, out);
  if (stage.count == 4) interpolate_floats<4>(batch, stage.slot, weights, out);
}

void interpolate_colors(const Batch& batch, const Stage& stage, const Register& weights,
                        Register& out) {
  if (stage.count == 1) interpolate_pairs<2>(batch, stage.slot, weights, out);
  if (stage.count == 2) interpolate_pairs<4>(batch, stage.slot, weights, out);
}

void face_viewer(const Batch& batch, const Register& normal, Register& out) {
  for_each_vector(
      batch,
      [](const auto& records) RC_LAMBDA {
        return records([](const TriangleSetup& setup) RC_LAMBDA { return &setup.triangle; });
      },
      [&](std::ptrdiff_t i, auto /*pieces*/, Float triangle) RC_LAMBDA {
        const Mask is_back = from_quad_lane<3>(as<Int>(triangle)) < 0;  // the last word's top bit
        store(load_vec3(normal, i) * select(is_back, Float(-1.0F), 1.0F), out, i);
      });
}

RC_SIMD_END
