// From a tile's G-buffer to the user's depths, normals and ids. Those are five times the size of
// the picture, so they are written only where there is an id, or was one in the last frame.
#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "raster/simd/tiles/rows.h"
#include "raster/simd/tiles/tiles.h"

RC_SIMD_BEGIN
namespace {

// The columns of a tile from the first bit of occupancy to the last.
struct Columns {
  int begin, end;

  explicit Columns(unsigned bits)
      : begin(std::countr_zero(bits) * occupancy_columns),
        end(static_cast<int>(std::bit_width(bits)) * occupancy_columns) {}
};

// One row of the tile, on its way to the user.
struct alignas(64) Row {
  std::array<float, tile_side> ids, distances, x, y, z, scales;
  std::array<float, 3 * tile_side> normals;
};

// Of the even row y and the next.
RC_INLINE unsigned occupancy_of(const std::uint32_t* gbuffer, int y) {
  unsigned bits = 0;
  for (int bit = 0; bit < tile_side / occupancy_columns; ++bit) {
    Int any = 0;
    for (int x = bit * occupancy_columns; x < (bit + 1) * occupancy_columns; x += lanes) {
      const TwoRows ids = load_two_rows<gbuffer_word::per_pixel>(gbuffer + gbuffer_word::id, x, y);
      any = any | as<Int>(ids.upper) | as<Int>(ids.lower);
    }
    bits |= bits_of(!(any == 0)) != 0 ? 1U << bit : 0;
  }
  return bits;
}

RC_INLINE void read_in_world_space(const std::uint32_t* gbuffer, const OutputPlan& output, int y,
                                   Columns columns, std::array<Row, 2>& rows) {
  const mat3 eye_to_world = output.eye_to_world;
  const float scale = -output.distance_scale;
  for (int x = columns.begin; x < columns.end; x += lanes) {
    const auto fetch = [&](int which) RC_LAMBDA {
      return load_two_rows<gbuffer_word::per_pixel>(gbuffer + which, x, y);
    };
    const TwoRows ids = fetch(gbuffer_word::id), z = fetch(gbuffer_word::z),
                  nx = fetch(gbuffer_word::normal), ny = fetch(gbuffer_word::normal + block_pixels),
                  nz = fetch(gbuffer_word::normal + 2 * block_pixels);
    const auto keep = [&](Float TwoRows::*row, Row& out) RC_LAMBDA {
      const Int side = as<Int>(ids.*row) & gbuffer_word::back_face, id = as<Int>(ids.*row) ^ side;
      const Mask is_set = id > 0;
      const auto faced = [&](Float value) RC_LAMBDA { return as<Float>(as<Int>(value) ^ side); };
      const Vec3 normal = eye_to_world * Vec3{faced(nx.*row), faced(ny.*row), faced(nz.*row)};
      store(id, &out.ids[x]);
      store(or_zero(is_set, z.*row * scale), &out.distances[x]);
      store(or_zero(is_set, normal.x), &out.x[x]);
      store(or_zero(is_set, normal.y), &out.y[x]);
      store(or_zero(is_set, normal.z), &out.z[x]);
    };
    keep(&TwoRows::upper, rows[0]);
    keep(&TwoRows::lower, rows[1]);
  }
}

// Each step needs the last one's result, so in one loop the processor would stall. In three, the
// iterations of each overlap.
RC_INLINE void normalize_row(Columns columns, Row& row) {
  const auto normal_at = [&](int x) RC_LAMBDA {
    return Vec3{load(&row.x[x]), load(&row.y[x]), load(&row.z[x])};
  };
  for (int x = columns.begin; x < columns.end; x += lanes) {
    store(max(dot(normal_at(x), normal_at(x)), tiny), &row.scales[x]);
  }
  for (int x = columns.begin; x < columns.end; x += lanes) {
    store(inverse_sqrt(load(&row.scales[x])), &row.scales[x]);
  }
  for (int x = columns.begin; x < columns.end; x += lanes) {
    const Vec3 unit = normal_at(x) * load(&row.scales[x]);
    store_components(unit.x, unit.y, unit.z, &row.normals[3 * x]);
  }
}

// Past the caches, but for the parts of lines that it shares with its neighbours.
RC_INLINE void write_row(const float* row, const Window& window, int y, Columns columns,
                         int words = 1) {
  constexpr int cache_line = 16;
  const int begin = columns.begin * words, end = std::min(columns.end * words, window.size.x);
  if (window.words == nullptr || y >= window.size.y || begin >= end) return;
  std::uint32_t* const out = window.row(y);
  const int head =
      std::min<int>(begin + -reinterpret_cast<std::uintptr_t>(out) / 4 % cache_line, end);
  const int tail = end - (end - head) % cache_line;
  if (head > begin) std::memcpy(out + begin, row + begin, sizeof *row * (head - begin));
  for (int x = head; x < tail; x += lanes) stream(load(row + x), out + x);
  if (tail < end) std::memcpy(out + tail, row + tail, sizeof *row * (end - tail));
}

}  // namespace

void resolve_gbuffer(const TileJob& job, const std::uint32_t* gbuffer) {
  const OutputPlan& output = job.pass.output;
  if (!output.has_gbuffer()) return;
  const Window ids(job, output.ids), distances(job, output.distances);
  const Window normals(job, output.normals, 3);
  std::uint8_t* const occupancy = output.occupancy + job.index() * occupancy_bytes;
  std::array<Row, 2> rows;
  if (gbuffer == nullptr) rows = {};
  for (int y = 0; y < ids.size.y; y += 2) {
    const unsigned now = gbuffer != nullptr ? occupancy_of(gbuffer, y) : 0;
    const unsigned before = std::exchange(occupancy[y / 2], now);
    if ((now | before) == 0) continue;
    const Columns columns(now | before);
    if (gbuffer != nullptr) read_in_world_space(gbuffer, output, y, columns, rows);
    for (const int k : {0, 1}) {
      write_row(rows[k].ids.data(), ids, y + k, columns);
      write_row(rows[k].distances.data(), distances, y + k, columns);
      // Placed here, this runs while the streaming stores above drain.
      if (gbuffer != nullptr) normalize_row(columns, rows[k]);
      write_row(rows[k].normals.data(), normals, y + k, columns, 3);
    }
  }
  finish_streaming();
}

RC_SIMD_END
