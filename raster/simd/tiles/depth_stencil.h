// The stencil and depth tests, which run early or late.
#pragma once

#include <span>

#include "raster/explain/probe.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

struct TestTarget {
  const PassPlan& pass;
  const DrawPlan& draw;
  Tile& tile;
  const Plane* depths = nullptr;  // from 0 to 1, for each lane of a batch, where a shader gave them
};

struct Survivors {
  Block* end;
  bool overdraw;      // some were seen to lie where depth was written before
  bool would_change;  // of a depth test alone that writes nothing: some may differ from the stored
};

// Both test the blocks in order, update the tile, and clear the bits of the fragments that fail.
// The early one also closes up the blocks that are left empty.
Survivors test_early(const Tests& tests, const TestTarget& target, std::span<Block> blocks,
                     bool is_one_primitive);
void test_late(const Tests& tests, const TestTarget& target, std::span<Block> blocks,
               bool is_one_primitive, Probe* probe);

// For the draw's occlusion query. The late test does this itself.
void count_samples(const TestTarget& target, std::span<const Block> blocks);

RC_SIMD_END
