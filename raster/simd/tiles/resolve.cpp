// From a tile's colours to the picture.
#include <algorithm>

#include "raster/buffer.h"
#include "raster/simd/channels.h"
#include "raster/simd/color.h"
#include "raster/simd/kernels.h"
#include "raster/simd/tiles/rows.h"
#include "raster/simd/tiles/tiles.h"

RC_SIMD_BEGIN
namespace {

// A tile's rows are too short for the processor to prefetch by itself.
constexpr int rows_ahead = 8;

void fill(const Window& window, std::uint32_t color) {
  for (int y = 0; y < window.size.y; ++y) {
    prefetch(window.words, (y + rows_ahead) * window.pitch, tile_side);
    std::fill_n(window.row(y), window.size.x, color);
  }
}

void to_rows(const std::uint32_t* tile, std::uint32_t* rows, std::size_t pitch) {
  for (int y = 0; y < tile_side; y += 2, rows += 2 * pitch) {
    for (const int row : {rows_ahead, rows_ahead + 1}) prefetch(rows, row * pitch, tile_side);
    for (int x = 0; x < tile_side; x += lanes) {
      const auto [upper, lower] = load_two_rows<1>(tile, x, y);
      store(upper, rows + x);
      store(lower, rows + pitch + x);
    }
  }
}

// Sums the columns of samples in vectors, and then a pixel's columns with two channels to a word.
template <int grid>
void average_grid(const std::uint32_t* samples, const Window& window) {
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
    std::copy_n(means.begin(), window.size.x, window.row(y));
  }
}

void resolve_grid(const std::uint32_t* tile, int grid, const Window& window) {
  if (window.size == ivec2(tile_side)) return to_rows(tile, window.words, window.pitch);
  TileWords<1> in_rows;
  std::uint32_t* rows = in_rows.words.data();
  to_rows(tile, rows, tile_side);
  switch (grid) {
    case 2: return average_grid<2>(rows, window);
    case 3: return average_grid<3>(rows, window);
    case 4: return average_grid<4>(rows, window);
    default:
      for (int y = 0; y < window.size.y; ++y) {
        std::copy_n(rows + y * tile_side, window.size.x, window.row(y));
      }
  }
}

void average_rgba8(const std::uint32_t* colors, std::uint32_t* means) {
  for (int i = 0; i < tile_pixels; i += lanes) {
    const std::uint32_t* first = colors + first_sample_of(i, most_samples);
    Color sum{most_samples / 2, most_samples / 2};
    for (int s = 0; s < most_samples; ++s) {
      const Pair pixels = load<Pair>(first + s * block_pixels);
      sum = {sum.rb + (pixels & 0xFF), sum.ga + (pixels >> 8)};
    }
    store(sum.rb >> 2 | (sum.ga >> 2) << 8, means + i);
  }
}

// Adds one channel of a block's means to their word.
void average_channel(const FormatLayout& layout, int channel, const std::uint32_t* first_sample,
                     std::uint32_t* means) {
  const int pitch = layout.words() * block_pixels;
  std::array<float, block_pixels> mean;
  with_decoder(layout, channel, [&](const auto& decode) RC_LAMBDA {
    for (int i = 0; i < block_pixels; i += lanes) {
      // Quarters, which cannot overflow, and in pairs, so that equal samples are their own mean.
      const auto quarter = [&](int s) RC_LAMBDA {
        return decode(load<Int>(first_sample + s * pitch + i)) * 0.25F;
      };
      store((quarter(0) + quarter(1)) + (quarter(2) + quarter(3)), &mean[i]);
    }
  });
  const int shift = layout.shift_of(channel);
  with_encoder(layout, channel, [&](const auto& encode) RC_LAMBDA {
    for (int i = 0; i < block_pixels; i += lanes) {
      const Int bits = encode(load(&mean[i])) << shift;
      store(shift == 0 ? bits : bits | load<Int>(means + i), means + i);
    }
  });
}

}  // namespace

void average_samples(BufferFormat format, const std::uint32_t* colors, std::uint32_t* means) {
  if (format == BufferFormat::rgba8) return average_rgba8(colors, means);
  const FormatLayout& layout = layout_of(format);
  const int block_words = layout.words() * block_pixels;
  for (int i = 0; i < tile_blocks * block_words; i += block_words) {
    for (int c = 0; c < layout.channels; ++c) {
      const int word = layout.word_of(c) * block_pixels;
      average_channel(layout, c, colors + i * most_samples + word, means + i + word);
    }
  }
}

void resolve_colors(const TileJob& job, const std::uint32_t* colors) {
  const OutputPlan& output = job.pass.output;
  if (output.picture == nullptr) return;
  const Window window(job, output.picture);
  const Buffer* buffer = job.pass.colors[0].buffer;
  if (colors == nullptr && (buffer == nullptr || buffer->is_clear(job.index()))) {
    return fill(window,
                buffer != nullptr ? buffer->clear_word() : job.pass.colors[0].clear_value[0]);
  }
  if (colors == nullptr) colors = buffer->words(job.index());
  if (job.pass.samples == 1) return resolve_grid(colors, output.sample_grid, window);
  TileWords<1> means;
  average_rgba8(colors, means.words.data());
  resolve_grid(means.words.data(), output.sample_grid, window);
}

RC_SIMD_END
