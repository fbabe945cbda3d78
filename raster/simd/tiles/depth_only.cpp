// Most of a shadow map is large triangles that leave nothing but the nearest depth. For those,
// coverage, the test and the write are one loop, and no block is listed.
#include "raster/simd/tiles/depth_only.h"

#include <bit>

#include "raster/buffer.h"
#include "raster/simd/tiles/tiles.h"

RC_SIMD_BEGIN
namespace {

bool keeps_least(CompareFunc func) {
  return func == CompareFunc::less || func == CompareFunc::lequal;
}

// A triangle's edge functions, in each lane.
struct TriangleEdges {
  Int e0, e1, e2;

  RC_INLINE Int signs() const { return e0 | e1 | e2; }  // negative outside
  RC_INLINE TriangleEdges operator+(const TriangleEdges& q) const {
    return {e0 + q.e0, e1 + q.e1, e2 + q.e2};
  }
  RC_INLINE TriangleEdges operator*(Int n) const { return {e0 * n, e1 * n, e2 * n}; }
  RC_INLINE TriangleEdges positive() const { return {max(e0, 0), max(e1, 0), max(e2, 0)}; }
};

// A bit for each column of blocks, in each row.
using BlockRows = std::array<unsigned, tile_blocks_across>;

class DepthTriangle {
 public:
  RC_INLINE DepthTriangle(const Contours& contours, int lane, const PrimitiveSetup& setup)
      : setup_(setup) {
    const auto& [e0, e1, e2, unused] = contours.edges;
    a_ = {e0.a[lane], e1.a[lane], e2.a[lane]};
    b_ = {e0.b[lane], e1.b[lane], e2.b[lane]};
    c_ = {e0.c[0][lane], e1.c[0][lane], e2.c[0][lane]};
  }

  // The blocks from `first` to `last` that have a corner inside each edge.
  RC_INLINE void find_blocks(ivec2 first, ivec2 last, BlockRows& out) const {
    const TriangleEdges best_corner = c_ + (a_.positive() + b_.positive()) * (block_side - 1);
    const TriangleEdges next_row = b_ * block_side;
    for (int row = first.y; row <= last.y; ++row) out[row] = 0;
    for (int column = first.x; column <= last.x; column += lanes) {
      const Int columns = lane_numbers() + column;
      const unsigned wanted = bits_of(columns < last.x + 1);
      TriangleEdges at = best_corner + a_ * (columns * block_side) + next_row * first.y;
      for (int row = first.y; row <= last.y; ++row, at = at + next_row)
        out[row] |= (bits_of(at.signs() > -1) & wanted) << column;
    }
  }

  // Draws in the blocks from the first to the last of each row's. stored_at(words) gives the
  // depths that are there.
  template <class StoredAt>
  RC_INLINE void draw(const TileJob& job, const DrawPlan& plan, const FacePlan& face,
                      const BlockRows& blocks, ivec2 rows, std::uint32_t* depths,
                      const StoredAt& stored_at) const {
    const Float least = plan.viewport.depth_bounds.x, most = plan.viewport.depth_bounds.y;
    // Outside, the depth becomes a NaN, which min and max ignore.
    const auto draw_with = [&](const auto& round, const auto& keep) RC_LAMBDA {
      for_each_vector(blocks, rows, [&](Float depth, Int signs, std::ptrdiff_t word) RC_LAMBDA {
        const Int inside = as<Int>(round(clamp(depth, least, most))) | signs >> 31;
        store(keep(as<Float>(inside), stored_at(depths + word)), depths + word);
      });
    };
    const auto draw_rounded = [&](const auto& round) RC_LAMBDA {
      if (keeps_least(face.early.depth.func))
        return draw_with(round, [](Float z, Float stored) RC_LAMBDA { return min(z, stored); });
      draw_with(round, [](Float z, Float stored) RC_LAMBDA { return max(z, stored); });
    };
    if (job.pass.has_float_depth) return draw_rounded([](Float z) RC_LAMBDA { return z; });
    draw_rounded([](Float z) RC_LAMBDA { return floor(z); });
  }

 private:
  // The depths are DepthPlane's, bit for bit.
  template <class Visit>
  RC_INLINE void for_each_vector(const BlockRows& blocks, ivec2 rows, const Visit& visit) const {
    constexpr int vectors = block_pixels / lanes;
    const Float depth = setup_.depth, anchor_x = setup_.anchor.x, slope_x = setup_.depth_slope.x;
    const TriangleEdges next_column = a_ * block_side;
    const TriangleEdges in_block =
        c_ + a_ * round_to_int(load(&pixel_x[0])) + b_ * round_to_int(load(&pixel_y[0]));
    TriangleEdges to_vector[vectors];
    for (int v = 1; v < vectors; ++v) {
      to_vector[v] = a_ * static_cast<int>(pixel_x[0][v * lanes]) +
                     b_ * static_cast<int>(pixel_y[0][v * lanes]);
    }
    for (int row = rows[0]; row <= rows[1]; ++row) {
      if (blocks[row] == 0) continue;
      const int first = std::countr_zero(blocks[row]), end = 32 - std::countl_zero(blocks[row]);
      Float down[vectors];
      for (int v = 0; v < vectors; ++v)
        down[v] = setup_.depth_slope.y * (load(&pixel_y[row][v * lanes]) - setup_.anchor.y);
      TriangleEdges at = in_block + next_column * first + b_ * (row * block_side);
      for (std::ptrdiff_t column = first; column < end; ++column, at = at + next_column) {
        for (int v = 0; v < vectors; ++v) {
          const Float across = slope_x * (load(&pixel_x[column][v * lanes % 8]) - anchor_x);
          visit(depth + (across + down[v]), (v == 0 ? at : at + to_vector[v]).signs(),
                (row * tile_blocks_across + column) * block_pixels + v * lanes);
        }
      }
    }
  }

  const PrimitiveSetup& setup_;
  TriangleEdges a_, b_, c_;
};

}  // namespace

bool leaves_only_depth(const TileJob& job, const DrawPlan& draw, const FacePlan& face) {
  const CompareFunc func = face.early.depth.func;
  return draw.state->program->stages.empty() && draw.state->test_order == TestOrder::early &&
         face.shape == PolygonMode::fill && !face.early.stencil && face.early.depth.write &&
         (keeps_least(func) || func == CompareFunc::greater || func == CompareFunc::gequal) &&
         !job.pass.has_sample_masks() && draw.samples_passed == nullptr &&
         !needs_masking(job, draw, face.shape);
}

void draw_depths(const TileJob& job, const DrawPlan& draw, const FacePlan& face,
                 const Contours& contours, int lane, const PrimitiveSetup& setup,
                 std::uint32_t* depths) {
  const ivec2 first(contours.left[lane] >> 2, contours.top[lane] >> 2);
  const ivec2 last(contours.right[lane] >> 2, contours.bottom[lane] >> 2);
  const DepthTriangle triangle(contours, lane, setup);
  BlockRows blocks;
  triangle.find_blocks(first, last, blocks);
  triangle.draw(job, draw, face, blocks, {first.y, last.y}, depths,
                [](const std::uint32_t* words) RC_LAMBDA { return load(words); });
}

bool start_with_depths(const TileJob& job, const DrawPlan& draw, const Primitive& first) {
  const FacePlan& face = draw.state->faces[first.is_back];
  Buffer* const buffer = job.pass.depth.buffer;
  if (!job.pass.depth.is_drawn_in_place || !buffer->is_clear(job.index()) ||
      !leaves_only_depth(job, draw, face)) {
    return false;
  }
  std::array<PrimitiveSetup, lanes> setups;
  Contours contours;
  set_up(job, draw, face.shape, {&first, 1}, setups.data(), contours);
  if (contours.areas[0] < tile_pixels) return false;
  BlockRows blocks;
  blocks.fill((1U << tile_blocks_across) - 1);
  const Float clear = std::bit_cast<float>(buffer->clear_word());
  DepthTriangle(contours, 0, setups[0])
      .draw(job, draw, face, blocks, {0, tile_blocks_across - 1},
            buffer->words_to_overwrite(job.index()),
            [&](const std::uint32_t* /*words*/) RC_LAMBDA { return clear; });
  return true;
}

RC_SIMD_END
