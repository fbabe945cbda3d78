// The stencil and depth tests, which run early or late.
#pragma once

#include <span>

#include "raster/explain/probe.h"
#include "raster/simd/tiles/setup.h"

RC_SIMD_BEGIN

struct TestTarget {
  const PassPlan& pass;
  const DrawPlan& draw;
  Tile& tile;
  const Plane* depths = nullptr;  // from 0 to 1, for each lane of a batch, where a shader gave them
};

// What a list of blocks holds.
enum class Pieces { one_primitive, blocks, quads };

struct Survivors {
  Block* end;
  bool overdraw;      // some were seen to lie where depth was written before
  bool would_change;  // of a depth test alone that writes nothing: some may differ from the stored
};

// Both test the blocks in order, update the tile, and clear the bits of the fragments that fail.
// The early one also closes up the blocks that are left empty.
Survivors test_early(const Tests& tests, const TestTarget& target, std::span<Block> blocks,
                     Pieces pieces);
void test_late(const Tests& tests, const TestTarget& target, std::span<Block> blocks,
               bool is_one_primitive, Probe* probe);

// For the draw's occlusion query. The late test does this itself.
void count_samples(const TestTarget& target, std::span<const Block> blocks);

// depth_only.cpp

// Whether the draw only keeps the least or the greatest depth, so that its order doesn't matter.
bool leaves_only_depth(const Tests& tests, const TestTarget& target);
void draw_depths(const DepthTest& test, const TestTarget& target, const Contours& contours,
                 int lane, int setup);

// nearer_test.cpp: coverage and the usual early tests in one loop, for a large triangle

bool is_nearer_test(const Tests& tests, const PassPlan& pass);

// Writes the blocks from `out` on.
Survivors cover_if_nearer(const Tests& tests, const TestTarget& target, const Contours& contours,
                          int lane, int setup, Block* out);

// plane_compression.cpp

// For a primitive that covers the tile. If it returns false, nothing is tested yet.
bool passes_as_plane(const DepthTest& test, const TestTarget& target, const PrimitiveSetup& setup);

// Comes before any use of the tile's depth words.
void expand_depths(const PassPlan& pass, Tile& tile, bool will_change);

RC_SIMD_END
