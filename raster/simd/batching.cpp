// From the queue of blocks to batches of fragments.
#include "raster/simd/batching.h"

#include <bit>
#include <span>

#include "raster/simd/batch.h"

RC_SIMD_BEGIN
namespace {

using BlockMasks = std::array<std::uint16_t, tile_blocks>;

// Walks the queue backward, and drops each fragment that a later one will paint over.
void drop_hidden_fragments(Queue& queue) {
  BlockMasks hidden{};
  for (int r = queue.run_count - 1; r >= 0; --r) {
    const Run run = queue.runs[r];
    if (run.plan->test_order != TestOrder::early) continue;  // they have yet to write depth
    const std::uint16_t hides = run.plan->hides_destination ? 0xFFFF : 0;
    for (int i = run.end - 1; i >= run.begin; --i) {
      Block& block = queue.blocks[i];
      std::uint16_t& later = hidden[block.first_pixel / block_pixels];
      const std::uint16_t mask = block.mask;
      block.mask = mask & ~later;
      later |= mask & hides;
    }
  }
}

void shade_as_blocks(std::span<const Block> blocks, Batch& batch) {
  for (auto next = blocks.begin(); next != blocks.end();) {
    int count = 0;
    for (; next != blocks.end() && count < batch_size / block_pixels; ++next) {
      batch.blocks[count] = *next;
      count += next->mask != 0 ? 1 : 0;
    }
    batch.block_count = count;
    batch.count = count * block_pixels;
    if (count != 0) run_program(batch);
  }
}

// Returns the new number of quads. It has no branch, since none could be predicted.
RC_INLINE int add_quads(const Block block, int index, Quad* quads, int count) {
  constexpr auto next_quad = std::bit_cast<std::uint64_t>(Quad{.first_pixel = 4});
  Block numbered = block;
  numbered.mask = index;  // a Quad has the block's index where a Block has its mask
  for (int q = 0; q < 4; ++q) {
    quads[count] = std::bit_cast<Quad>(std::bit_cast<std::uint64_t>(numbered) + q * next_quad);
    count += (block.mask & 0xF << 4 * q) != 0 ? 1 : 0;
  }
  return count;
}

void shade_as_quads(std::span<const Block> blocks, Batch& batch) {
  // A batch reads all its destination colours before it writes any, so it takes a pixel only once.
  const bool is_ordered = batch.plan.reads_destination;
  BlockMasks taken;
  if (is_ordered) taken.fill(0);
  for (auto next = blocks.begin(); next != blocks.end();) {
    int block_count = 0;
    int quad_count = 0;
    for (; next != blocks.end() && quad_count + 4 <= Batch::most_quads; ++next) {
      const Block block = *next;
      if (is_ordered) {
        std::uint16_t& mask = taken[block.first_pixel / block_pixels];
        if ((mask & block.mask) != 0) break;
        mask |= block.mask;
      }
      batch.blocks[block_count] = block;
      quad_count = add_quads(block, block_count, batch.quads.data(), quad_count);
      block_count += block.mask != 0 ? 1 : 0;
    }
    if (quad_count == 0) continue;
    for (int i = 0; i < 3; ++i) batch.quads[quad_count + i] = batch.quads[quad_count - 1];
    batch.block_count = block_count;
    batch.quad_count = quad_count;
    batch.count = (quad_count + 3) / 4 * block_pixels;
    run_program(batch);
    for (int i = 0; is_ordered && i < block_count; ++i) {
      taken[batch.blocks[i].first_pixel / block_pixels] = 0;
    }
  }
}

// Shades only the probe's fragments, each in a batch of its own.
void shade_for_probe(const TileJob& job, Run run, std::span<const Block> blocks, Tile& tile) {
  run.is_one_triangle = true;
  Batch batch(job, run, tile);
  for (Block block : blocks) {
    block.mask &= job.probe->mask();
    if (block.first_pixel / block_pixels != job.probe->block() || block.mask == 0) continue;
    job.probe->begin_fragment(tile, run.plan - job.geometry.plans.data(), *run.plan,
                              tile.queue.setups[block.setup].triangle);
    shade_as_blocks({&block, 1}, batch);
    job.probe->end_fragment(tile);
  }
}

}  // namespace

void shade_queue(const TileJob& job, Tile& tile) {
  Queue& queue = tile.queue;
  drop_hidden_fragments(queue);
  for (const Run& run : std::span(queue.runs.data(), queue.run_count)) {
    const std::span<const Block> blocks(queue.blocks.data() + run.begin, run.end - run.begin);
    Batch batch(job, run, tile);
    if (job.probe != nullptr) {
      shade_for_probe(job, run, blocks, tile);
    } else if (run.is_one_triangle) {
      shade_as_blocks(blocks, batch);
    } else {
      shade_as_quads(blocks, batch);
    }
  }
  queue.block_count = 0;
  queue.run_count = 0;
}

RC_SIMD_END
