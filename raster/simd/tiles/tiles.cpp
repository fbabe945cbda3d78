// Draws all of a tile's primitives, in order, while its words stay in cache.
#include <algorithm>

#include "raster/simd/kernels.h"
#include "raster/simd/tiles/coverage.h"
#include "raster/simd/tiles/depth_stencil.h"
#include "raster/simd/tiles/tiles.h"

RC_SIMD_BEGIN
namespace {

// From this area in pixels, a primitive fills most lanes of its blocks, and is shaded on its own.
constexpr float large_area = 400;

// Takes primitives of one draw and one FacePlan as far as the queue.
class ScanConverter {
 public:
  ScanConverter(const TileJob& job, const DrawPlan& draw, const FacePlan& face, Tile& tile)
      : job_(job),
        draw_(draw),
        face_(face),
        tile_(tile),
        queue_(tile.queue),
        coverage_(coverage_for(face.shape == PolygonMode::fill ? 3 : 4, job.pass)),
        is_masked_(needs_masking(job, draw, face.shape)),
        is_plain_(!is_masked_ && face.shape == PolygonMode::fill),
        is_depth_only_(is_plain_ && leaves_only_depth(face.early, target())) {}

  // Up to `lanes` of them.
  void convert(std::span<const Primitive> primitives) const {
    const bool is_full = queue_.setup_count + lanes > queue_.setups.size() ||
                         queue_.blocks.end() - queue_.end() <= lanes * tile_blocks ||
                         lacks_sample_masks();
    if (is_full) {
      shade_queue(job_, tile_);
      queue_.setup_count = queue_.sample_mask_count = 0;
    }
    const auto first_setup = static_cast<int>(queue_.setup_count);
    queue_.setup_count += primitives.size();
    Contours contours;
    FirstQuads first;
    set_up(job_, draw_, face_.shape, primitives, &queue_.setups[first_setup], contours);
    coverage_.first_quads(contours, first_setup, queue_, first);

    const Pieces small = first.complete == (1U << lanes) - 1 ? Pieces::quads : Pieces::blocks;
    Block* end = queue_.end();
    for (int lane = 0; lane < std::ssize(primitives); ++lane) {
      if ((first.complete >> lane & 1) != 0) {
        end = copy_covered(first.quads[lane], end);
        continue;
      }
      const int setup = first_setup + lane;
      if (is_depth_only_) {
        draw_depths(face_.early.depth, target(), contours, lane, setup);
        continue;
      }
      if (lacks_sample_masks()) [[unlikely]] {
        test_and_queue(end, small);
        shade_queue(job_, tile_);
        queue_.sample_mask_count = 0;
        coverage_.first_quads(contours, first_setup, queue_, first);
        end = queue_.end();
      }
      if (contours.areas[lane] < large_area) {
        end = coverage_.blocks(contours, lane, setup, queue_, end);
        continue;
      }
      test_and_queue(end, small);
      end = convert_large(contours, lane, setup);
    }
    test_and_queue(end, small);
  }

 private:
  TestTarget target() const { return {job_.pass, draw_, tile_}; }

  bool lacks_sample_masks() const {
    return queue_.sample_mask_count + 4 * lanes + tile_blocks >= queue_.sample_masks.size();
  }

  // These take blocks that are written after the queue's last, and return the queue's new end.
  Block* convert_large(const Contours& contours, int lane, int setup) const {
    Block* const begin = queue_.end();
    const auto cover = [&] { return coverage_.blocks(contours, lane, setup, queue_, begin); };
    const Tests& tests = face_.early;
    const bool is_clear = tile_.compressed_depths && tile_.compressed_depths->draw == nullptr;
    if (is_plain_ && !tests.stencil && covers_tile(contours, job_.pass.samples, lane) &&
        passes_as_plane(tests.depth, target(), queue_.setups[setup])) {
      return add_to_queue({cover(), !is_clear, true}, true);
    }
    if (!is_plain_ || !is_nearer_test(tests, job_.pass))
      return test_and_queue(cover(), Pieces::one_primitive);
    return add_to_queue(cover_if_nearer(tests, target(), contours, lane, setup, begin), true);
  }

  Block* test_and_queue(Block* end, Pieces pieces) const {
    Block* const begin = queue_.end();
    if (begin == end) return end;
    if (is_masked_) end = mask_blocks(job_, draw_, face_.shape, {begin, end}, queue_);
    return add_to_queue(test_early(face_.early, target(), {begin, end}, pieces),
                        pieces == Pieces::one_primitive);
  }

  Block* add_to_queue(Survivors survivors, bool is_one_primitive) const {
    Block* const begin = queue_.end();
    const StatePlan& state = *draw_.state;
    if (state.test_order == TestOrder::early) count_samples(target(), {begin, survivors.end});
    if (state.program->stages.empty()) return begin;
    // A second pass over a surface finds its own depths, and testing again would change nothing.
    const bool needs_late_tests =
        state.test_order == TestOrder::late ||
        (state.test_order != TestOrder::early && (survivors.would_change || queue_.has_late_tests));
    queue_.add({&draw_, &face_, begin, survivors.end, is_one_primitive, needs_late_tests});
    queue_.has_hidden_fragments |= survivors.overdraw && draw_.hides_destination;
    // The sooner late tests write their depths, the more the early ones can reject.
    if (needs_late_tests && survivors.end - queue_.blocks.data() >= batch_size / block_pixels) {
      shade_queue(job_, tile_);
    }
    return queue_.end();
  }

  const TileJob& job_;
  const DrawPlan& draw_;
  const FacePlan& face_;
  Tile& tile_;
  Queue& queue_;
  Coverage coverage_;
  bool is_masked_;
  bool is_plain_;  // whole triangles
  bool is_depth_only_;
};

// The vertices of a vector of primitives, and the primitives well after those.
RC_INLINE void prefetch_primitives(const Geometry& geometry, std::span<const Primitive> primitives,
                                   std::size_t first) {
  prefetch(primitives.data(), first + 96, lanes);
  for (std::size_t i = first; i < std::min(first + lanes, primitives.size()); ++i) {
    for (const int k : {0, 2}) prefetch(geometry.slots.data(), primitives[i].vertices[k]);
  }
}

// How many at the start are of the draw that ends at `end`, and have one FacePlan.
std::size_t count_alike(std::span<const Primitive> primitives, std::size_t end, bool faces_differ) {
  const auto is_ours = [&](const Primitive& primitive) { return primitive.number < end; };
  if (!faces_differ) return std::ranges::partition_point(primitives, is_ours) - primitives.begin();
  const auto is_alike = [&](const Primitive& primitive) {
    return is_ours(primitive) && primitive.is_back == primitives[0].is_back;
  };
  return std::ranges::find_if_not(primitives, is_alike) - primitives.begin();
}

void draw_bin(const TileJob& job, std::span<const Primitive> primitives, Tile& tile) {
  const std::vector<std::size_t>& before = job.pass.primitives_before;
  while (!primitives.empty()) {
    const auto next_draw = std::ranges::upper_bound(before, primitives[0].number);
    const DrawPlan& draw = job.pass.draws[next_draw - before.begin() - 1];
    const StatePlan& state = *draw.state;
    const std::size_t count = count_alike(primitives, *next_draw, state.faces_differ);
    const ScanConverter converter(job, draw, state.faces[primitives[0].is_back], tile);
    for (std::size_t first = 0; first < count; first += lanes) {
      prefetch_primitives(job.geometry, primitives, first + 32);
      converter.convert(primitives.subspan(first, std::min<std::size_t>(lanes, count - first)));
    }
    // Later draws' early tests must see what this one's late tests write.
    if (tile.queue.has_late_tests) shade_queue(job, tile);
    primitives = primitives.subspan(count);
  }
}

}  // namespace

void draw_tile(const TileJob& job, Tile& tile) {
  const int index = job.index();
  const std::span<const Bins> jobs(job.geometry.jobs.data(), job.geometry.job_count);
  const bool is_drawn =
      std::ranges::any_of(jobs, [&](const Bins& bins) { return !bins[index].empty(); });
  if (is_drawn) {
    open_tile(job, tile);
    tile.queue.setup_count = tile.queue.sample_mask_count = 0;
    for (const Bins& bins : jobs) draw_bin(job, bins[index], tile);
    shade_queue(job, tile);
    if (job.pass.depth.is_drawn_in_place) expand_depths(job.pass, tile, false);
  }
  resolve_colors(job, is_drawn ? tile.colors[0] : nullptr);
  resolve_gbuffer(job, is_drawn ? tile.gbuffer.words.data() : nullptr);
}

RC_SIMD_END
