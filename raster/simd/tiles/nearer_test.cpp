// Nearly every draw keeps what is nearer, in a buffer of whole numbers. There floor(z) < stored is
// z < stored, and floor(z) <= stored is z < stored + 1. With coverage in the same loop, that takes
// half the instructions of tester.h.
#include "raster/simd/tiles/scanning.h"
#include "raster/simd/tiles/tester.h"

RC_SIMD_BEGIN
namespace {

// A vector of samples under the test.
struct TestedSamples {
  std::size_t word;
  Float depth, stored;
  Mask outside, passed;
  bool is_first;  // of its block
};

template <int samples, class Update>
RC_INLINE Block* scan(const DepthTest& test, const TestTarget& target, const Contours& contours,
                      int lane, int setup, Block* out, const Update& update) {
  Queue& queue = target.tile.queue;
  const SampleDepths<samples> depths(target);
  const DepthPlane plane(queue.setups[setup]);
  const Float slack = test.func == CompareFunc::lequal ? 1.0F : 0.0F;
  const std::uint32_t *words = target.tile.depth, *colors = target.tile.colors[0];
  std::size_t place = queue.sample_mask_count;
  scan_blocks<3, samples>(
      contours, lane, setup, [&](Block block, ivec2 cell, const auto& outside) RC_LAMBDA {
        const std::size_t first = block.first_pixel() * samples;
        if (samples > 1) prefetch(colors, first, samples * block_pixels);
        SampleMasks masks = 0;
#pragma GCC unroll 4
        for (int i = 0; i < block_pixels; i += lanes) {
          const Float at_centre = plane.at(cell.x, cell.y, i);
#pragma GCC unroll 4
          for (int s = 0; s < samples; ++s) {
            const std::size_t word = first + s * block_pixels + i;
            const Float depth = depths.unrounded(plane, at_centre, s), stored = load(words + word);
            const Mask passed = and_not(depth < stored + slack, outside(i, s));
            update(TestedSamples{word, depth, stored, outside(i, s), passed, i + s == 0});
            masks |= SampleMasks{bits_of(passed)} << (s * block_pixels + i);
          }
        }
        out = append_block<samples, false>(block, masks, 0, queue, place, out);
      });
  queue.sample_mask_count = place;
  return out;
}

int step_of(StencilOp op) {
  return op == StencilOp::incr_wrap ? 1 : op == StencilOp::decr_wrap ? -1 : 0;
}

// As shadow volumes do.
bool only_counts(const StencilTest& test) {
  const auto counts = [](StencilOp op) { return op == StencilOp::keep || step_of(op) != 0; };
  return test.func == CompareFunc::always && test.write_mask == 255 && counts(test.zfail) &&
         counts(test.zpass);
}

}  // namespace

bool is_nearer_test(const Tests& tests, const PassPlan& pass) {
  const CompareFunc func = tests.depth.func;
  if (pass.has_float_depth || pass.has_centres ||
      (func != CompareFunc::less && func != CompareFunc::lequal))
    return false;
  if (tests.depth.write) return !tests.stencil;
  return pass.samples == 1 && (!tests.stencil || only_counts(*tests.stencil));
}

Survivors cover_if_nearer(const Tests& tests, const TestTarget& target, const Contours& contours,
                          int lane, int setup, Block* out) {
  expand_depths(target.pass, target.tile, tests.depth.write);
  Mask any = mask_of(0);
  if (tests.depth.write) {
    std::uint32_t* const words = target.tile.depth;
    const Int clear = static_cast<std::int32_t>(target.pass.depth.clear_value[0]);
    const auto write = [&](const TestedSamples& t) RC_LAMBDA {
      store(select(t.passed, floor(t.depth), t.stored), words + t.word);
      if (t.is_first) any = any | and_not(t.passed, as<Int>(t.stored) == clear);
    };
    out = target.pass.samples == 1
              ? scan<1>(tests.depth, target, contours, lane, setup, out, write)
              : scan<most_samples>(tests.depth, target, contours, lane, setup, out, write);
    return {out, bits_of(any) != 0, true};
  }
  if (tests.stencil) {
    std::uint32_t* const words = target.tile.stencil;
    const Int if_passed = step_of(tests.stencil->zpass), if_failed = step_of(tests.stencil->zfail);
    out = scan<1>(
        tests.depth, target, contours, lane, setup, out, [&](const TestedSamples& t) RC_LAMBDA {
          const Int step =
              as<Int>(or_zero(!t.outside, as<Float>(select(t.passed, if_passed, if_failed))));
          store((load<Int>(words + t.word) + step) & 255, words + t.word);
        });
    return {out, false, true};
  }
  const bool passes_equals = tests.depth.func == CompareFunc::lequal;
  out = scan<1>(tests.depth, target, contours, lane, setup, out,
                [&](const TestedSamples& t) RC_LAMBDA {
                  if (passes_equals) any = any | (t.passed & (t.depth < t.stored));
                });
  return {out, true, !passes_equals || bits_of(any) != 0};
}

RC_SIMD_END
