#include "raster/buffer.h"

#include <algorithm>

#include "tests/raster/frames.h"

namespace rc::test {

using raster::Buffer;

TEST_CASE("a buffer gives back what was written, and its clear value around that") {
  const int samples = GENERATE(1, 4);
  Random random(samples);
  const Rect whole{{0, 0}, {200, 130}};
  const Rect area{{90, 20}, {105, 33}};
  Image patch(area.size);
  std::ranges::generate(patch.pixels, [&] { return random.rgba8(); });
  Buffer buffer(BufferFormat::rgba8, whole.size, samples);
  buffer.clear({0x07070707});
  buffer.write(area, patch.pixels.data());
  buffer.copy(buffer, area, {0, 97});
  Buffer resolved(BufferFormat::rgba8, whole.size);
  resolved.resolve(buffer);

  Image expected(whole.size, Rgba8(7));
  for (int y = 0; y < patch.height; ++y) {
    for (int x = 0; x < patch.width; ++x) {
      expected.at(x + 90, y + 20) = expected.at(x, y + 97) = patch.at(x, y);
    }
  }
  for (const Buffer* source : {&buffer, &resolved}) {
    Image actual(whole.size);
    source->read(whole, actual.pixels.data());
    CHECK(actual == expected);
  }
}

}  // namespace rc::test
