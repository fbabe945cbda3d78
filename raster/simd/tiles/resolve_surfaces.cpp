// Depth, normals and ids are five times the size of the picture, and go past the caches.
#include <algorithm>

#include "raster/simd/tiles/attachments.h"
#include "raster/simd/tiles/rows.h"

RC_SIMD_BEGIN
namespace {

using Row = std::array<std::uint32_t, 3 * tile_side>;

// Only whole cache lines are streamed: neighbouring tiles share the others.
RC_INLINE void write_row(const Row& row, const Window& window, int y) {
  constexpr int line = 16;
  if (y >= window.size.y) return;
  std::uint32_t* const out = window.row(y);
  const int count = window.size.x;
  const int head = std::min<int>(-reinterpret_cast<std::uintptr_t>(out) / 4 % line, count);
  const int tail = count - (count - head) % line;
  if (head > 0) std::copy_n(row.begin(), head, out);
  for (int x = head; x < tail; x += lanes) stream(load(&row[x]), out + x);
  if (tail < count) std::copy(row.begin() + tail, row.begin() + count, out + tail);
}

// Without `surfaces`, it writes zeros.
template <int components>
void write_surface(const TileJob& job, const std::uint32_t* surfaces, int which, void* output) {
  if (output == nullptr) return;
  const Window window(job, output, components);
  alignas(64) Row upper{}, lower{};
  for (int y = 0; y < window.size.y; y += 2) {
    for (int x = 0; surfaces != nullptr && x < tile_side; x += lanes) {
      const auto component = [&](int c) RC_LAMBDA {
        return load_two_rows<surface::per_pixel>(surfaces + which + c * block_pixels, x, y);
      };
      const TwoRows first = component(0);
      if constexpr (components == 1) {
        store(first.upper, &upper[x]);
        store(first.lower, &lower[x]);
      } else {
        const TwoRows second = component(1), third = component(2);
        store_components(first.upper, second.upper, third.upper, &upper[3 * x]);
        store_components(first.lower, second.lower, third.lower, &lower[3 * x]);
      }
    }
    write_row(upper, window, y);
    write_row(lower, window, y + 1);
  }
}

}  // namespace

void resolve_surfaces(const TileJob& job, const std::uint32_t* surfaces) {
  const OutputPlan& output = job.pass.output;
  if (!output.has_surfaces()) return;
  write_surface<1>(job, surfaces, surface::id, output.ids);
  write_surface<1>(job, surfaces, surface::distance, output.distances);
  write_surface<3>(job, surfaces, surface::normal, output.normals);
  finish_streaming();
}

RC_SIMD_END
