// How a stage reads the vertices of each fragment's primitive.
#pragma once

#include "raster/simd/functions.h"
#include "raster/simd/stages/batch.h"

RC_SIMD_BEGIN

// Calls shade(first lane, pieces, fetch(records)) for each vector of the batch. records(address)
// loads, into each quad, the 16 bytes at address(setup) for that quad's primitive.
template <class Fetch, class Shade>
RC_INLINE void for_each_vector(const FragmentBatch& batch, const Fetch& fetch, const Shade& shade) {
  const PrimitiveSetup* setups = batch.tile.queue.setups.data();
  if (batch.is_one_primitive) {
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
struct VaryingRecords {
  Vector base, to1, to2;
};

template <class Vector, class Records, class SlotOf>
RC_INLINE VaryingRecords<Vector> fetch_varying(const Records& records, const SlotOf& slot_of) {
  const auto vertex = [&](int k) RC_LAMBDA {
    return as<Vector>(records([&](const PrimitiveSetup& setup)
                                  RC_LAMBDA { return slot_of(setup.primitive, k); }));
  };
  const Vector base = vertex(0);
  return {base, vertex(1) - base, vertex(2) - base};
}

// A varying's four floats at a vector of fragments. Those that are not used are compiled away.
RC_INLINE Words interpolated(const VaryingRecords<Float>& a, Float w1, Float w2) {
  Float out[4];
  for_each_quad_lane<4>([&](auto c) RC_LAMBDA {
    const Float change = from_quad_lane<c>(a.to1) * w1 + from_quad_lane<c>(a.to2) * w2;
    out[c] = from_quad_lane<c>(a.base) + change;
  });
  return {out[0], out[1], out[2], out[3]};
}

// Calls use(first lane, pieces, values) for each vector, with the varying in `slot`.
template <class Use>
RC_INLINE void for_each_interpolated(const FragmentBatch& batch, int slot, const Register& weights,
                                     const Use& use) {
  const Slot* slots = batch.job.geometry.slots.data() + slot;
  const auto slot_of = [&](const Primitive& primitive, int k)
                           RC_LAMBDA { return slots + primitive.vertices[k]; };
  for_each_vector(
      batch, [&](const auto& records) RC_LAMBDA { return fetch_varying<Float>(records, slot_of); },
      [&](std::ptrdiff_t i, auto pieces, const VaryingRecords<Float>& a)
          RC_LAMBDA { use(i, pieces, interpolated(a, load(weights[0], i), load(weights[1], i))); });
}

RC_SIMD_END
