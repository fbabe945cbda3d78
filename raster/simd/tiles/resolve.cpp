// From a tile's planes to rows of pixels.
#include <algorithm>
#include <bit>
#include <cstring>

#include "raster/buffer.h"
#include "raster/simd/color.h"
#include "raster/simd/tiles/attachments.h"

RC_SIMD_BEGIN
namespace {

// A tile's rows are too short for the processor to prefetch by itself.
constexpr int rows_ahead = 8;

// The part of an output that a tile stands for.
template <class Pixel>
struct Window {
  Pixel* pixels;
  std::size_t pitch;
  ivec2 size;

  Window(const TileJob& job, Pixel* first) : pitch(job.pass.output.size.x) {
    const int side = tile_side / job.pass.output.sample_grid;
    const ivec2 corner = job.position * side;
    pixels = first + corner.y * pitch + corner.x;
    size = glm::min(job.pass.output.size - corner, side);
  }

  void fill(Pixel value) const {
    for (int y = 0; y < size.y; ++y) {
      prefetch(pixels, (y + rows_ahead) * pitch, tile_side);
      std::fill_n(pixels + y * pitch, size.x, value);
    }
  }
};

using WordWindow = Window<std::uint32_t>;

WordWindow window_of_words(const TileJob& job, void* first) {
  return {job, static_cast<std::uint32_t*>(first)};
}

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
void average_samples(const std::uint32_t* samples, const WordWindow& window) {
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

void resolve_plane(const std::uint32_t* plane, int grid, const WordWindow& window) {
  if (window.size == ivec2(tile_side)) return to_rows(plane, window.pixels, window.pitch);
  TilePlanes<1> in_rows;
  std::uint32_t* rows = in_rows.words.data();
  to_rows(plane, rows, tile_side);
  switch (grid) {
    case 2: return average_samples<2>(rows, window);
    case 3: return average_samples<3>(rows, window);
    case 4: return average_samples<4>(rows, window);
    default:
      for (int y = 0; y < window.size.y; ++y) {
        std::copy_n(rows + y * tile_side, window.size.x, window.pixels + y * window.pitch);
      }
  }
}

void resolve_colors(const TileJob& job, const std::uint32_t* planes) {
  const OutputPlan& output = job.pass.output;
  const WordWindow window = window_of_words(job, output.picture);
  if (job.pass.samples == 1) return resolve_plane(planes, output.sample_grid, window);
  TilePlanes<1> means;
  for (int i = 0; i < tile_pixels; i += lanes) {
    Color sum{most_samples / 2, most_samples / 2};
    for (int s = 0; s < most_samples; ++s) {
      const Pair pixels = load<Pair>(planes + s * tile_pixels + i);
      sum = {sum.rb + (pixels & 0xFF), sum.ga + (pixels >> 8)};
    }
    store(sum.rb >> 2 | (sum.ga >> 2) << 8, &means.words[i]);
  }
  resolve_plane(means.words.data(), output.sample_grid, window);
}

void resolve_normals(const Tile& tile, const Window<vec3>& window) {
  std::array<TilePlanes<1>, 3> rows;
  for (int axis = 0; axis < 3; ++axis) {
    to_rows(tile.normals[axis].words.data(), rows[axis].words.data(), tile_side);
  }
  for (int y = 0; y < window.size.y; ++y) {
    auto* out = reinterpret_cast<std::uint32_t*>(window.pixels + y * window.pitch);
    for (int x = 0; x < window.size.x; ++x) {
      for (int axis = 0; axis < 3; ++axis) out[3 * x + axis] = rows[axis].words[y * tile_side + x];
    }
  }
}

}  // namespace

void resolve_tile(const TileJob& job, const Tile& tile) {
  const OutputPlan& output = job.pass.output;
  if (output.picture != nullptr) resolve_colors(job, tile.color);
  if (output.distances != nullptr) {
    resolve_plane(tile.distances.words.data(), 1, window_of_words(job, output.distances));
  }
  if (output.ids != nullptr) resolve_plane(tile.ids.words.data(), 1, {job, output.ids});
  if (output.normals != nullptr) resolve_normals(tile, {job, output.normals});
}

void resolve_empty_tile(const TileJob& job) {
  const OutputPlan& output = job.pass.output;
  if (output.distances != nullptr) window_of_words(job, output.distances).fill(0);
  if (output.ids != nullptr) window_of_words(job, output.ids).fill(0);
  if (output.normals != nullptr) Window(job, output.normals).fill(vec3(0));
  if (output.picture == nullptr) return;
  const Buffer* buffer = job.pass.color.buffer;
  if (buffer != nullptr && !buffer->is_clear(job.index())) {
    return resolve_colors(job, buffer->words(job.index()));
  }
  window_of_words(job, output.picture)
      .fill(buffer != nullptr ? buffer->clear_word() : job.pass.color.clear_word);
}

RC_SIMD_END
