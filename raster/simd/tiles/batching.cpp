// From the queue of blocks to batches of fragments.
#include "raster/simd/tiles/tiles.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "raster/simd/stages/batch.h"

RC_SIMD_BEGIN
namespace {

// A word for each block that has room for its samples.
template <bool has_sample_masks>
using BlockMasks =
    std::array<std::conditional_t<has_sample_masks, SampleMasks, std::uint16_t>, tile_blocks>;

// Walks the queue backward, and drops each fragment that a later one will paint over.
template <bool has_sample_masks, bool has_centres>
void drop_hidden_fragments(Queue& queue) {
  BlockMasks<has_sample_masks> hidden{};
  BlockMasks<false> hidden_centres{};
  for (int r = queue.run_count - 1; r >= 0; --r) {
    Run& run = queue.runs[r];
    if (run.draw->state->test_order != TestOrder::early) continue;  // they have yet to write depth
    const SampleMasks hides = run.draw->hides_destination ? ~SampleMasks{0} : 0;
    const auto show = [&](SampleMasks covered, auto& later) RC_LAMBDA {
      const SampleMasks visible = covered & ~SampleMasks{later};
      later |= covered & hides;
      return visible;
    };
    Block* kept = run.end;
    for (const Block *next = run.end, *begin = run.begin; next != begin;) {
      const Block block = *--next;
      SampleMasks visible = show(queue.samples_of(block, has_sample_masks), hidden[block.index()]);
      if (has_centres) visible |= show(queue.centres_of(block), hidden_centres[block.index()]);
      kept[-1] = block.with_mask(has_sample_masks ? mask_of_any_sample(visible) : visible);
      kept -= visible != 0 ? 1 : 0;
    }
    run.begin = kept;
  }
}

void shade_as_blocks(std::span<Block> blocks, FragmentBatch batch) {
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
  // A quad is a nibble of the mask. Adding 7 to its low three bits carries into its top bit unless
  // they are 0. Multiplying by 2^9 + 2^6 + 2^3 + 1 then moves bits 3, 7, 11 and 15 to bits 12
  // to 15.
  const unsigned tops = (((block.mask() & 0x7777) + 0x7777) | block.mask()) & 0x8888;
  const Split& split = splits[tops * 0x249 >> 12 & 15];
  for (int i = 0; i < 4; ++i) out[i] = block.filtered(split.filters[i]);
  return out + split.count;
}

template <bool has_sample_masks>
void shade_as_quads(std::span<const Block> blocks, FragmentBatch batch) {
  // A batch reads all its destination colours before it writes any, so it takes a sample only once.
  const bool is_ordered = batch.state.program->reads_destination;
  BlockMasks<has_sample_masks> taken;
  if (is_ordered) taken.fill(0);
  std::array<Block, batch_size / 4> quads;
  for (auto next = blocks.begin(); next != blocks.end();) {
    Block* end = quads.data();
    for (; next != blocks.end() && end + 4 <= quads.end(); ++next) {
      if (is_ordered) {
        const SampleMasks covered = batch.tile.queue.samples_of(*next, has_sample_masks);
        if ((taken[next->index()] & covered) != 0) break;
        taken[next->index()] |= covered;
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
void shade_for_probe(const Run& run, FragmentBatch batch) {
  Probe& probe = *batch.job.probe;
  Queue& queue = batch.tile.queue;
  const int samples = batch.job.pass.samples;
  const SampleMasks watched = SampleMasks{probe.mask()} << probe.sample() * block_pixels;
  batch.is_one_primitive = true;
  for (Block block : std::span(run.begin, run.end)) {
    if (block.index() != probe.block() || (queue.samples_of(block, samples > 1) & watched) == 0)
      continue;
    block = block.with_mask(probe.mask());
    if (samples > 1) queue.sample_masks[block.sample_masks()] = watched;
    probe.begin_fragment(batch.tile, run, queue.setups[block.setup()].primitive);
    shade_as_blocks({&block, 1}, batch);
    probe.end_fragment(batch.tile);
  }
}

template <bool has_sample_masks>
void shade_runs(const TileJob& job, Tile& tile) {
  Queue& queue = tile.queue;
  if (queue.has_hidden_fragments) {
    job.pass.has_centres ? drop_hidden_fragments<true, true>(queue)
                         : drop_hidden_fragments<has_sample_masks, false>(queue);
  }
  for (const Run& run : std::span(queue.runs.data(), queue.run_count)) {
    const std::span<Block> blocks(run.begin, run.end);
    const FragmentBatch batch{.job = job,
                              .draw = *run.draw,
                              .state = *run.draw->state,
                              .face = *run.face,
                              .tile = tile,
                              .is_one_primitive = run.is_one_primitive,
                              .needs_late_tests = run.needs_late_tests,
                              .last_sample = job.pass.samples - 1};
    if (job.probe != nullptr) {
      shade_for_probe(run, batch);
    } else if (run.is_one_primitive) {
      shade_as_blocks(blocks, batch);
    } else {
      shade_as_quads<has_sample_masks>(blocks, batch);
    }
  }
}

}  // namespace

void shade_queue(const TileJob& job, Tile& tile) {
  job.pass.has_sample_masks() ? shade_runs<true>(job, tile) : shade_runs<false>(job, tile);
  tile.queue.clear_blocks();
}

RC_SIMD_END
