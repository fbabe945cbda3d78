#include "raster/simd/tiles/depth_stencil.h"

#include <bit>

#include "raster/simd/tiles/tester.h"

RC_SIMD_BEGIN
namespace {

// Blocks, and what to do with those that are left empty.
struct Candidates {
  std::span<Block> blocks;
  Pieces pieces;
  bool keeps_empty;
};

template <int samples, bool has_stencil, Pieces pieces>
Survivors keep_passing(const Tests& tests, const TestTarget& target, const Candidates candidates) {
  const PrimitiveSetup* setups = target.tile.queue.setups.data();
  Tester<samples, has_stencil, pieces == Pieces::quads> tester(tests, target, target.tile.depth);
  const DepthPlane first(setups[candidates.blocks[0].setup()]);
  const unsigned kept_anyway = candidates.keeps_empty ? 1 : 0;
  const std::uint32_t* colors = target.tile.colors[0];
  Block* out = candidates.blocks.data();
  for (const Block block : candidates.blocks) {
    // Multisampled colours from an earlier pass have long left the cache.
    if (samples > 1) prefetch(colors, block.first_pixel() * samples, samples * block_pixels);
    const DepthPlane plane =
        pieces == Pieces::one_primitive ? first : DepthPlane(setups[block.setup()]);
    const Block survivor = *out = tester.test(plane, block);
    out += (survivor.mask() | kept_anyway) != 0 ? 1 : 0;
  }
  return {out, bits_of(tester.overdraw) != 0, bits_of(tester.would_change) != 0};
}

template <int samples, bool has_stencil>
Survivors keep_passing_as_given(const Tests& tests, const TestTarget& target, Candidates some) {
  Tester<samples, has_stencil> tester(tests, target, target.tile.depth);
  Block* out = some.blocks.data();
  for (std::size_t i = 0; i < some.blocks.size(); ++i) {
    const Block block = some.blocks[i];
    *out = tester.test(GivenDepths(*target.depths, i, block, some.pieces == Pieces::one_primitive),
                       block);
    out += out->mask() != 0 || some.keeps_empty ? 1 : 0;
  }
  return {out, false, true};
}

template <int samples>
RC_INLINE Survivors keep_passing(const Tests& tests, const TestTarget& target, Candidates some) {
  if (target.depths != nullptr) {
    return tests.stencil ? keep_passing_as_given<samples, true>(tests, target, some)
                         : keep_passing_as_given<samples, false>(tests, target, some);
  }
  using enum Pieces;
  if (tests.stencil && samples == 1 && some.pieces == one_primitive)
    return keep_passing<1, true, one_primitive>(tests, target, some);
  if (tests.stencil) return keep_passing<samples, true, blocks>(tests, target, some);
  if (some.pieces == quads) return keep_passing<samples, false, quads>(tests, target, some);
  return some.pieces == blocks ? keep_passing<samples, false, blocks>(tests, target, some)
                               : keep_passing<samples, false, one_primitive>(tests, target, some);
}

// A fragment is kept for its centre alone, too.
template <int samples>
Survivors keep_passing_with_centres(const Tests& tests, const TestTarget& target,
                                    const Candidates candidates) {
  Queue& queue = target.tile.queue;
  Tester<samples, false> tester(tests, target, target.tile.depth);
  Tester<1, false> centres(tests, target, target.tile.centre_depth.words.data());
  const bool has_centres = !target.draw.is_edges;
  const unsigned kept_anyway = candidates.keeps_empty ? 1 : 0;
  Block* out = candidates.blocks.data();
  for (const Block block : candidates.blocks) {
    const PrimitiveSetup& setup = queue.setups[block.setup()];
    DepthPlane plane(setup);
    unsigned mask = tester.template test<true>(plane, block).mask();
    if (has_centres) {
      plane.depth = setup.centre_depth;
      const auto passed =
          static_cast<unsigned>(centres.passing(plane, block, queue.centres_of(block)));
      queue.centre_masks[block.sample_masks()] &= ~block.mask() | passed;
      mask |= passed;
    }
    *out = block.with_mask(mask);
    out += (mask | kept_anyway) != 0 ? 1 : 0;
  }
  return {out, bits_of(tester.overdraw) != 0,
          bits_of(tester.would_change | centres.would_change) != 0};
}

Survivors test(const Tests& tests, const TestTarget& target, Candidates some) {
  if (some.blocks.empty() || !tests.any()) {
    return {some.blocks.data() + some.blocks.size(), false, true};
  }
  expand_depths(target.pass, target.tile, tests.depth.write);
  if (target.pass.has_centres) {
    return target.pass.samples == 1 ? keep_passing_with_centres<1>(tests, target, some)
                                    : keep_passing_with_centres<most_samples>(tests, target, some);
  }
  return target.pass.samples == 1 ? keep_passing<1>(tests, target, some)
                                  : keep_passing<most_samples>(tests, target, some);
}

template <int samples>
void record_tests(const Tests& tests, const TestTarget& target, Block& block, Probe& probe) {
  const DepthPlane plane(target.tile.queue.setups[block.setup()]);
  const SampleDepths<samples> sample_depths(target);
  std::array<float, lanes> depths{};
  const auto find_depths = [&](const auto& from) RC_LAMBDA {
    store(sample_depths.of(from, from.at(block, probe.lane() / lanes * lanes), probe.sample()),
          depths.data());
  };
  target.depths != nullptr ? find_depths(GivenDepths(*target.depths, 0, block, true))
                           : find_depths(plane);
  const auto passes = [&](const Tests& some) {
    Block copy = block;
    return test_early(some, target, {&copy, 1}, Pieces::one_primitive).end != &copy;
  };
  Tests only_stencil{tests.stencil};
  if (tests.stencil) only_stencil.stencil->write_mask = 0;
  SampleMasks& masks = target.tile.queue.sample_masks[block.sample_masks()];
  const SampleMasks before = samples > 1 ? masks : 0;
  const bool stencil_passed = block.mask() != 0 && passes(only_stencil);
  if (samples > 1) masks = before;
  if (block.mask() != 0 && !passes(tests)) block = block.with_mask(0);
  probe.record_depth_stencil(depths[probe.lane() % lanes], stencil_passed, block.mask() != 0);
}

}  // namespace

Survivors test_early(const Tests& tests, const TestTarget& target, std::span<Block> blocks,
                     Pieces pieces) {
  return test(tests, target, {blocks, pieces, false});
}

void test_late(const Tests& tests, const TestTarget& target, std::span<Block> blocks,
               bool is_one_primitive, Probe* probe) {
  if (probe != nullptr) {
    return target.pass.samples == 1 ? record_tests<1>(tests, target, blocks[0], *probe)
                                    : record_tests<most_samples>(tests, target, blocks[0], *probe);
  }
  test(tests, target, {blocks, is_one_primitive ? Pieces::one_primitive : Pieces::quads, true});
  count_samples(target, blocks);
}

void count_samples(const TestTarget& target, std::span<const Block> blocks) {
  if (target.draw.samples_passed == nullptr) return;
  std::uint64_t count = 0;
  for (const Block block : blocks) {
    count += std::popcount(target.tile.queue.samples_of(block, target.pass.has_sample_masks()));
  }
  *target.draw.samples_passed += count;
}

RC_SIMD_END
