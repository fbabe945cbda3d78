#include <atomic>

#include "raster/buffer.h"
#include "raster/renderer.h"
#include "tests/raster/frames.h"

namespace rc::test {

TEST_CASE("triangles that leave only depth leave the same as those that are tested in full") {
  using enum CompareFunc;
  const std::string simd = GENERATE(from_range(raster::simd_targets()));
  const BufferFormat format = GENERATE(BufferFormat::depth24, BufferFormat::depth32f);
  const CompareFunc func = GENERATE(less, gequal);
  constexpr ivec2 size(300, 200);

  // From much larger than a tile to a few pixels, and partly clipped.
  Random random(static_cast<std::uint32_t>(func));
  MeshData mesh;
  for (float reach = 3; reach > 0.01F; reach *= 0.8F) {
    const vec3 centre = random.vector<3>(-0.8F, 0.8F);
    for (int corner = 0; corner < 3; ++corner) {
      mesh.indices.push_back(mesh.positions.size());
      mesh.positions.push_back(centre + random.vector<3>(-1, 1) * vec3(reach, reach, 0.3F));
    }
  }
  Draw draw = draw_of(mesh, {}, {.depth = {func}, .color_mask = {}});
  draw.viewport = Rect{ivec2(1), size - 2};

  const auto depths = [&] {
    const TexelsHandle target = raster::make_target(format, size);
    Frame frame{.size = ivec2(1)};
    frame.passes = {{.size = size, .depth = {func == less ? 0.9 : 0.1, target}, .draws = {draw}}};
    frame.add_picture_pass();
    validate(frame);
    OneThread thread;
    raster::Renderer(simd, thread).run(frame);
    std::vector<double> values(std::size_t{size.x} * size.y);
    target->contents->read({ivec2(0), size}, values.data());
    return values;
  };
  const std::vector<double> uncounted = depths();
  draw.samples_passed = std::make_shared<std::atomic<std::uint64_t>>();
  CHECK((depths() == uncounted));
  CHECK(*draw.samples_passed > 20'000);
}

}  // namespace rc::test
