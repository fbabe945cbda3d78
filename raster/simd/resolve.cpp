#include "raster/simd/resolve.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "raster/simd/color.h"

RC_SIMD_BEGIN
namespace {

// A tile's rows are too short for the processor to prefetch by itself.
constexpr int rows_ahead = 8;

// The part of the framebuffer that a tile stands for.
struct Window {
  std::uint32_t* pixels;
  std::size_t pitch;
  ivec2 size;

  explicit Window(const TileJob& job) : pitch(job.framebuffer->width) {
    const int side = tile_side / job.frame.sample_grid;
    const ivec2 corner = job.position * side;
    pixels = reinterpret_cast<std::uint32_t*>(&job.framebuffer->at(corner.x, corner.y));
    size = glm::min(job.framebuffer->size() - corner, side);
  }
};

// From blocks of quads to rows, two at a time.
void to_rows(const std::uint32_t* blocks, std::uint32_t* rows, std::size_t pitch) {
  for (int y = 0; y < tile_side; y += 2, rows += 2 * pitch) {
    const std::uint32_t* quads =
        blocks + y / block_side * tile_side * block_side + y % block_side * 4;
    for (const int row : {rows_ahead, rows_ahead + 1}) prefetch(rows, row * pitch, tile_side);
    for (int x = 0; x < tile_side; x += lanes, quads += lanes * block_side) {
      const Float left = load_quads([&](int b) RC_LAMBDA { return quads + b * block_pixels; });
      const Float right = load_quads([&](int b) RC_LAMBDA { return quads + b * block_pixels + 4; });
      store(lower_halves(left, right), rows + x);
      store(upper_halves(left, right), rows + pitch + x);
    }
  }
}

// Sums the columns of samples in vectors, and then a pixel's columns with two channels to a word.
template <int grid>
void average_samples(const std::uint32_t* samples, const Window& window) {
  for (int y = 0; y < window.size.y; ++y) {
    std::array<std::uint32_t, tile_side> rb, ga, means;
    for (int x = 0; x < tile_side; x += lanes) {
      Color sum{0, 0};
      for (int row = y * grid; row < (y + 1) * grid; ++row) {
        const Pair pixels = load<Pair>(samples + row * tile_side + x);
        sum = {sum.rb + (pixels & 0xFF), sum.ga + (pixels >> 8)};
      }
      store(sum.rb, &rb[x]);
      store(sum.ga, &ga[x]);
    }
    const auto mean_of = [](const std::array<std::uint32_t, tile_side>& columns, int x) RC_LAMBDA {
      constexpr std::uint32_t area = grid * grid;
      std::uint32_t sum = area / 2 * 0x10001;
      for (int i = 0; i < grid; ++i) sum += columns[x * grid + i];
      return (sum & 0xFFFF) / area | (sum >> 16) / area << 16;
    };
    for (int x = 0; x < tile_side / grid; ++x) means[x] = mean_of(rb, x) | mean_of(ga, x) << 8;
    std::copy_n(means.begin(), window.size.x, window.pixels + y * window.pitch);
  }
}

}  // namespace

void resolve_tile(const TileJob& job, Tile& tile) {
  const Window window(job);
  if (window.size == ivec2(tile_side)) {
    return to_rows(tile.color.data(), window.pixels, window.pitch);
  }
  auto* rows = reinterpret_cast<std::uint32_t*>(tile.depth.data());
  to_rows(tile.color.data(), rows, tile_side);
  switch (job.frame.sample_grid) {
    case 2: return average_samples<2>(rows, window);
    case 3: return average_samples<3>(rows, window);
    case 4: return average_samples<4>(rows, window);
    default:
      for (int y = 0; y < window.size.y; ++y) {
        std::copy_n(rows + y * tile_side, window.size.x, window.pixels + y * window.pitch);
      }
  }
}

void resolve_empty_tile(const TileJob& job) {
  const Window window(job);
  const auto color = std::bit_cast<std::uint32_t>(job.frame.clear_color());
  for (int y = 0; y < window.size.y; ++y) {
    prefetch(window.pixels, (y + rows_ahead) * window.pitch, tile_side);
    std::fill_n(window.pixels + y * window.pitch, window.size.x, color);
  }
}

RC_SIMD_END
