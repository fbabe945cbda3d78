// From the queue of blocks to batches of fragments.
#include "raster/simd/batching.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "raster/simd/batch.h"

RC_SIMD_BEGIN
namespace {

using BlockMasks = std::array<std::uint16_t, tile_blocks>;

// Walks the queue backward, and drops each fragment that a later one will paint over.
void drop_hidden_fragments(Queue& queue) {
  BlockMasks hidden{};
  for (int r = queue.run_count - 1; r >= 0; --r) {
    Run& run = queue.runs[r];
    if (run.plan->test_order != TestOrder::early) continue;  // they have yet to write depth
    const unsigned hides = run.plan->hides_destination ? 0xFFFF : 0;
    Block* kept = run.end;
    for (const Block *next = run.end, *begin = run.begin; next != begin;) {
      const Block block = *--next;
      std::uint16_t& later = hidden[block.index()];
      const unsigned visible = block.mask() & ~later;
      later |= block.mask() & hides;
      kept[-1] = block.with_mask(visible);
      kept -= visible != 0 ? 1 : 0;
    }
    run.begin = kept;
  }
}

void shade_as_blocks(std::span<Block> blocks, Batch batch) {
  for (; !blocks.empty(); blocks = blocks.subspan(batch.pieces.size())) {
    batch.pieces = blocks.first(std::min<std::size_t>(blocks.size(), batch_size / block_pixels));
    run_program(batch);
  }
}

// Writes the quads that have fragments from `out` on, and returns their end. It writes four in any
// case, from a table, since no branch here could be predicted.
RC_INLINE Block* split_into_quads(Block block, Block* out) {
  struct Split {
    std::array<std::uint64_t, 4> filters;
    int count;
  };
  static constexpr auto splits = [] {
    std::array<Split, 16> table{};
    for (int occupied = 0; occupied < 16; ++occupied) {
      for (int q = 0; q < 4; ++q) {
        Split& split = table[occupied];
        if ((occupied >> q & 1) != 0) split.filters[split.count++] = Block::quad_filter(q);
      }
    }
    return table;
  }();
  // Sets the top bit of each nibble that isn't zero, and then gathers those four bits.
  const unsigned tops = (((block.mask() & 0x7777) + 0x7777) | block.mask()) & 0x8888;
  const Split& split = splits[tops * 0x249 >> 12 & 15];
  for (int i = 0; i < 4; ++i) out[i] = block.filtered(split.filters[i]);
  return out + split.count;
}

void shade_as_quads(std::span<const Block> blocks, Batch batch) {
  // A batch reads all its destination colours before it writes any, so it takes a pixel only once.
  const bool is_ordered = batch.plan.reads_destination;
  BlockMasks taken;
  if (is_ordered) taken.fill(0);
  std::array<Block, batch_size / 4> quads;
  for (auto next = blocks.begin(); next != blocks.end();) {
    Block* end = quads.data();
    for (; next != blocks.end() && end + 4 <= quads.end(); ++next) {
      if (is_ordered) {
        if ((taken[next->index()] & next->mask()) != 0) break;
        taken[next->index()] |= next->mask();
      }
      end = split_into_quads(*next, end);
    }
    while ((end - quads.data()) % 4 != 0) *end++ = quads[0].with_mask(0);
    batch.pieces = {quads.data(), end};
    run_program(batch);
    if (!is_ordered) continue;
    for (const Block quad : batch.pieces) taken[quad.index()] = 0;
  }
}

// Shades only the probe's fragments, each in a batch of its own.
void shade_for_probe(std::span<const Block> blocks, Batch batch) {
  Probe& probe = *batch.job.probe;
  batch.is_one_triangle = true;
  for (Block block : blocks) {
    block = block.with_mask(block.mask() & probe.mask());
    if (block.index() != probe.block() || block.mask() == 0) continue;
    probe.begin_fragment(batch.tile, &batch.plan - batch.job.geometry.plans.data(), batch.plan,
                         batch.tile.queue.setups[block.setup()].triangle);
    shade_as_blocks({&block, 1}, batch);
    probe.end_fragment(batch.tile);
  }
}

}  // namespace

void shade_queue(const TileJob& job, Tile& tile) {
  Queue& queue = tile.queue;
  if (queue.has_hidden_fragments) drop_hidden_fragments(queue);
  for (const Run& run : std::span(queue.runs.data(), queue.run_count)) {
    const std::span<Block> blocks(run.begin, run.end);
    const Batch batch{job, *run.plan, tile, run.is_one_triangle};
    if (job.probe != nullptr) {
      shade_for_probe(blocks, batch);
    } else if (run.is_one_triangle) {
      shade_as_blocks(blocks, batch);
    } else {
      shade_as_quads(blocks, batch);
    }
  }
  queue.clear_blocks();
}

RC_SIMD_END
