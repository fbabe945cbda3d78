// Depth, normals and ids are five times the size of the picture, and go past the caches.
#include <algorithm>
#include <cstring>

#include "raster/simd/tiles/attachments.h"
#include "raster/simd/tiles/rows.h"

RC_SIMD_BEGIN
namespace {

// One row of the tile, as the user gets it.
struct alignas(64) Row {
  std::array<float, tile_side> ids, distances;
  std::array<float, 3 * tile_side> normals;
};

RC_INLINE void read_two_rows(const std::uint32_t* surfaces, int y, std::array<Row, 2>& rows) {
  for (int x = 0; x < tile_side; x += lanes) {
    const auto fetch = [&](int which) RC_LAMBDA {
      return load_two_rows<surface::per_pixel>(surfaces + which, x, y);
    };
    const TwoRows ids = fetch(surface::id), distances = fetch(surface::distance),
                  nx = fetch(surface::normal), ny = fetch(surface::normal + block_pixels),
                  nz = fetch(surface::normal + 2 * block_pixels);
    const auto keep = [&](Float TwoRows::*row, Row& out) RC_LAMBDA {
      store(ids.*row, &out.ids[x]);
      store(distances.*row, &out.distances[x]);
      store_components(nx.*row, ny.*row, nz.*row, &out.normals[3 * x]);
    };
    keep(&TwoRows::upper, rows[0]);
    keep(&TwoRows::lower, rows[1]);
  }
}

// Only whole cache lines are streamed: neighbouring tiles share the others.
RC_INLINE void write_row(const float* row, const Window& window, int y) {
  constexpr int line = 16;
  if (window.words == nullptr || y >= window.size.y) return;
  std::uint32_t* const out = window.row(y);
  const int count = window.size.x;
  const int head = std::min<int>(-reinterpret_cast<std::uintptr_t>(out) / 4 % line, count);
  const int tail = count - (count - head) % line;
  if (head > 0) std::memcpy(out, row, sizeof *row * head);
  for (int x = head; x < tail; x += lanes) stream(load(row + x), out + x);
  if (tail < count) std::memcpy(out + tail, row + tail, sizeof *row * (count - tail));
}

}  // namespace

void resolve_surfaces(const TileJob& job, const std::uint32_t* surfaces) {
  const OutputPlan& output = job.pass.output;
  if (!output.has_surfaces()) return;
  const Window ids(job, output.ids), distances(job, output.distances);
  const Window normals(job, output.normals, 3);
  std::array<Row, 2> rows{};
  for (int y = 0; y < ids.size.y; y += 2) {
    if (surfaces != nullptr) read_two_rows(surfaces, y, rows);
    for (const int k : {0, 1}) {
      write_row(rows[k].ids.data(), ids, y + k);
      write_row(rows[k].distances.data(), distances, y + k);
      write_row(rows[k].normals.data(), normals, y + k);
    }
  }
  finish_streaming();
}

RC_SIMD_END
