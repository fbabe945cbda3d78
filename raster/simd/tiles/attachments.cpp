#include "raster/simd/tiles/tiles.h"

#include <algorithm>
#include <bit>

#include "raster/buffer.h"
#include "raster/simd/tiles/depth_stencil.h"

RC_SIMD_BEGIN
namespace {

void fill_words(std::uint32_t* words, int count, std::uint32_t value) {
  const Int vector = static_cast<std::int32_t>(value);
  for (int i = 0; i < count; i += lanes) store(vector, words + i);
}

// clear(words, value) is called if they start so.
template <class Clear>
std::uint32_t* open_attachment(const AttachmentPlan& plan, const TileJob& job, std::uint32_t* own,
                               const Clear& clear) {
  if (!plan.is_used) return nullptr;
  const int count = job.pass.samples * tile_pixels;
  Buffer* buffer = plan.buffer;
  if (plan.is_drawn_in_place && buffer->words_per_pixel > buffer->samples)
    return buffer->words_to_write(job.index());
  const bool has_words = buffer != nullptr && !buffer->is_clear(job.index());
  // What is only read may as well be read in place.
  if (has_words && (plan.is_drawn_in_place || !plan.is_written)) {
    return buffer->words_to_overwrite(job.index());
  }
  std::uint32_t* words = plan.is_drawn_in_place ? buffer->words_to_overwrite(job.index()) : own;
  if (has_words) {
    std::copy_n(buffer->words(job.index()), count, words);
  } else {
    clear(words, buffer != nullptr ? buffer->clear_word() : plan.clear_value[0]);
  }
  return words;
}

}  // namespace

void open_tile(const TileJob& job, Tile& tile) {
  const PassPlan& pass = job.pass;
  const auto fill = [&](std::uint32_t* words, std::uint32_t value)
                        RC_LAMBDA { fill_words(words, pass.samples * tile_pixels, value); };
  // Only the first can be drawn anywhere but in place.
  for (std::size_t i = 0; i < pass.colors.size(); ++i) {
    tile.colors[i] = open_attachment(pass.colors[i], job, tile.own_color.words.data(), fill);
  }
  tile.compressed_depths.reset();
  tile.depth = open_attachment(
      pass.depth, job, tile.own_depth.words.data(),
      [&](std::uint32_t* /*words*/, std::uint32_t value) {
        tile.compressed_depths = {{.depth = std::bit_cast<float>(value)}, nullptr, false};
      });
  if (job.probe != nullptr || pass.has_centres) expand_depths(pass, tile, true);
  tile.stencil = open_attachment(pass.stencil, job, tile.own_stencil.words.data(), fill);
  if (!pass.output.has_gbuffer()) return;
  if (pass.has_centres)
    fill_words(tile.centre_depth.words.data(), tile_pixels, pass.depth.clear_value[0]);
  for (int pixel = 0; pixel < tile_pixels; pixel += block_pixels) {
    fill_words(&tile.gbuffer.words[pixel * gbuffer_word::per_pixel + gbuffer_word::id],
               block_pixels, 0);
  }
}

RC_SIMD_END
