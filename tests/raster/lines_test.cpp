#include <algorithm>
#include <cmath>

#include "tests/raster/frames.h"

namespace rc::test {
namespace {

using glm::dvec2;

constexpr int side = 128;  // so that window coordinates pass through floats exactly

MeshData mesh_of(Topology topology, const std::vector<dvec2>& window_points) {
  MeshData mesh{.topology = topology};
  for (const dvec2 point : window_points)
    mesh.positions.emplace_back(point * 2.0 / double{side} - 1.0, 0);
  return mesh;
}

// Section 3.4.1, word for word. Turned by 45 degrees, a diamond is a square.
bool exits_diamond(dvec2 a, dvec2 b, dvec2 centre) {
  constexpr double e = 0x1p-20;
  const auto turned = [&](dvec2 p) {
    p -= centre + dvec2(e, e * e);
    return dvec2(p.x + p.y, p.x - p.y);
  };
  a = turned(a);
  b = turned(b);
  if (std::abs(b.x) < 0.5 && std::abs(b.y) < 0.5) return false;
  double enter = 0;
  double leave = 1;
  for (const int k : {0, 1}) {
    if (a[k] == b[k] && std::abs(a[k]) >= 0.5) return false;
    if (a[k] == b[k]) continue;
    const double low = (-0.5 - a[k]) / (b[k] - a[k]);
    const double high = (0.5 - a[k]) / (b[k] - a[k]);
    enter = std::max(enter, std::min(low, high));
    leave = std::min(leave, std::max(low, high));
  }
  return enter < leave;
}

Image counts_of(const Draw& draw) {
  Image image = rasterize(frame_of(ivec2(side), {draw}));
  flip_rows(image);
  return image;
}

std::string row_of(const Image& counts, int y, int length) {
  std::string row;
  for (int x = 0; x < length; ++x) row += static_cast<char>('0' + counts.at(x, y).r);
  return row;
}

}  // namespace

TEST_CASE("a line covers the pixels whose diamonds it leaves") {
  const int steps = GENERATE(2, 4, 256);  // coarse ones make ties
  Random random(steps);
  for (int i = 0; i < 150; ++i) {
    const int reach = i % 3 == 0 ? 30 : 2;
    const auto point = [&] {
      const int x = random.integer(-reach * steps, reach * steps);
      return dvec2(x, random.integer(-reach * steps, reach * steps)) / static_cast<double>(steps) +
             dvec2(96, 32);
    };
    const dvec2 a = point();
    const dvec2 b = point();
    const Image counts = counts_of(counting_draw(mesh_of(Topology::lines, {a, b})));
    int wrong = 0;
    for (int y = 30 - reach; y <= 34 + reach; ++y) {
      for (int x = 94 - reach; x < std::min(98 + reach, side); ++x) {
        wrong += counts.at(x, y).r != (exits_diamond(a, b, dvec2(x, y) + 0.5) ? 1 : 0) ? 1 : 0;
      }
    }
    CAPTURE(a.x, a.y, b.x, b.y);
    REQUIRE(wrong == 0);
  }
}

TEST_CASE("a stipple runs on along a strip, and starts again on each separate line") {
  const auto stippled = [](MeshData mesh) {
    Draw draw = counting_draw(std::move(mesh));
    draw.state.edit().lines.stipple = LineStipple{2, 0b1111'0001};
    return row_of(counts_of(draw), 0, 16);
  };
  const dvec2 a(0.5, 0.5), b(5.5, 0.5), c(15.5, 0.5);
  CHECK(stippled(mesh_of(Topology::line_strip, {a, b, c})) == "1100000011111110");
  CHECK(stippled(mesh_of(Topology::lines, {a, b, b, c})) == "1100011000000110");
}

TEST_CASE("a plain point is a square of whole pixels") {
  const auto columns = [](double x, float size) {
    Draw draw = counting_draw(mesh_of(Topology::points, {{x, 4}}));
    draw.state.edit().points.size = size;
    return row_of(counts_of(draw), 4, 8);
  };
  CHECK(columns(3, 1) == "00010000");
  CHECK(columns(3.99, 0.2F) == "00010000");
  CHECK(columns(3.49, 2) == "00110000");
  CHECK(columns(3.5, 2) == "00011000");
  CHECK(columns(3, 2.6F) == "00111000");
  CHECK(columns(-0.1, 5) == "00000000");  // its centre is clipped
}

TEST_CASE("a smooth point's coverage adds up to its area") {
  Draw draw = draw_of(mesh_of(Topology::points, {{95.3, 40.6}}));
  draw.state.edit().points = {.size = 20, .smooth = true};
  Frame frame = frame_of(ivec2(side), {draw});
  frame.passes[0].colors[0].clear_value = Rgba8(0);
  double area = 0;
  for (const Rgba8 pixel : rasterize(frame).pixels) area += pixel.a / 255.0;
  CHECK(area == Approx(314.16).epsilon(0.005));
}

}  // namespace rc::test
