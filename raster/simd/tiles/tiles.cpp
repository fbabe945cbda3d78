// Draws all of a tile's primitives, in order, while its words stay in cache.
#include <algorithm>

#include "raster/simd/kernels.h"
#include "raster/simd/tiles/coverage.h"
#include "raster/simd/tiles/depth_only.h"
#include "raster/simd/tiles/depth_stencil.h"
#include "raster/simd/tiles/tiles.h"

RC_SIMD_BEGIN
namespace {

// From this area in pixels, a primitive fills most lanes of its blocks, and is shaded on its own.
constexpr float large_area = 256;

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
        is_depth_only_(leaves_only_depth(job, draw, face)) {}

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

    Block* end = queue_.end();
    for (int lane = 0; lane < std::ssize(primitives); ++lane) {
      if ((first.complete >> lane & 1) != 0) {
        end = copy_covered(first.quads[lane], end);
        continue;
      }
      if (is_depth_only_) {
        draw_depths(job_, draw_, face_, contours, lane, queue_.setups[first_setup + lane],
                    tile_.depth);
        continue;
      }
      if (lacks_sample_masks()) [[unlikely]] {
        test_and_queue(end, false);
        shade_queue(job_, tile_);
        queue_.sample_mask_count = 0;
        coverage_.first_quads(contours, first_setup, queue_, first);
        end = queue_.end();
      }
      const int setup = first_setup + lane;
      const bool is_large = contours.areas[lane] >= large_area;
      if (is_large) end = test_and_queue(end, false);
      end = coverage_.blocks(contours, lane, setup, queue_, end);
      if (is_large) end = test_and_queue(end, true);
    }
    test_and_queue(end, false);
  }

 private:
  bool lacks_sample_masks() const {
    return queue_.sample_mask_count + 4 * lanes + tile_blocks >= queue_.sample_masks.size();
  }

  // For the blocks written after the queue's last, up to `end`. Returns the queue's new end.
  Block* test_and_queue(Block* end, bool is_one_primitive) const {
    Block* const begin = queue_.end();
    if (begin == end) return end;
    if (is_masked_) end = mask_blocks(job_, draw_, face_.shape, {begin, end}, queue_);
    const TestTarget target{job_.pass, draw_, tile_};
    const Survivors survivors = test_early(face_.early, target, {begin, end}, is_one_primitive);
    const StatePlan& state = *draw_.state;
    if (state.test_order == TestOrder::early) count_samples(target, {begin, survivors.end});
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

std::size_t draw_of(const PassPlan& pass, const Primitive& primitive) {
  const std::vector<std::size_t>& before = pass.primitives_before;
  return std::ranges::upper_bound(before, primitive.number) - before.begin() - 1;
}

void draw_bin(const TileJob& job, std::span<const Primitive> primitives, Tile& tile) {
  while (!primitives.empty()) {
    const std::size_t number = draw_of(job.pass, primitives[0]);
    const DrawPlan& draw = job.pass.draws[number];
    const StatePlan& state = *draw.state;
    const std::size_t count =
        count_alike(primitives, job.pass.primitives_before[number + 1], state.faces_differ);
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
  const auto first =
      std::ranges::find_if(jobs, [&](const Bins& bins) { return !bins[index].empty(); });
  const bool is_drawn = first != jobs.end();
  if (is_drawn) {
    const std::span<const Primitive> bin = (*first)[index];
    const bool is_started =
        start_with_depths(job, job.pass.draws[draw_of(job.pass, bin[0])], bin[0]);
    open_tile(job, tile);
    tile.queue.setup_count = tile.queue.sample_mask_count = 0;
    draw_bin(job, bin.subspan(is_started ? 1 : 0), tile);
    for (const Bins& bins : std::span(first + 1, jobs.end())) draw_bin(job, bins[index], tile);
    shade_queue(job, tile);
  }
  resolve_colors(job, is_drawn ? tile.colors[0] : nullptr);
  resolve_gbuffer(job, is_drawn ? tile.gbuffer.words.data() : nullptr);
}

RC_SIMD_END
