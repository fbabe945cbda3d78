#include "raster/renderer.h"

#include "raster/buffer.h"
#include "tests/raster/frames.h"

namespace rc::test {
namespace {

struct Driving {
  OneThread thread;
  raster::Renderer renderer{{}, thread};
};

}  // namespace

TEST_CASE_METHOD(Driving, "a depth pass stores its depths, and leaves untouched tiles clear") {
  const auto format = GENERATE(BufferFormat::depth24, BufferFormat::depth32f);
  const TexelsHandle target = raster::make_target(format, ivec2(192));
  const raster::Buffer* depth = target->contents.get();
  Draw draw = square_draw(FixedFunction{});
  draw.viewport = Rect{{0, 0}, {50, 50}};
  draw.depth_range = {0, 1e-7};
  renderer.run({.passes = {{.size = depth->size, .depth = {0.75, target}, .draws = {draw}}}});
  std::array<double, 2> depths{};
  depth->read({{49, 49}, {2, 1}}, depths.data());
  CHECK(depths[0] == Approx(format == BufferFormat::depth24 ? 0 : 0.5e-7));
  CHECK(depths[1] == Approx(0.75));
  CHECK(std::array{depth->is_clear(0), depth->is_clear(1), depth->is_clear(2),
                   depth->is_clear(3)} == std::array{true, true, false, true});
}

TEST_CASE("the depth surface is the distance along the eye's axis, whatever the eye's w") {
  Draw draw = square_draw(FixedFunction{});
  draw.modelview[3][2] = -4;
  draw.modelview *= GENERATE(1.0F, 2.0F);
  draw.projection = perspective(20, 1, 1, 10);
  draw.id = 1;
  Frame frame = frame_of(ivec2(1), {draw});
  frame.passes[0].gbuffer = {.depth = true};
  Framebuffer framebuffer;
  raster::make_backend()->render(frame, framebuffer);
  CHECK(framebuffer.depth.at(0) == Approx(4));
}

TEST_CASE("surfaces fill rows of any length, and are 0 where nothing is") {
  const ivec2 size(GENERATE(1, 17, 96, 203), 99);
  Draw draw = square_draw(FixedFunction{});
  draw.modelview[3][2] = -0.5F;
  draw.scissor = Rect{{0, 0}, {(size.x + 1) / 2, 50}};
  draw.state.edit().polygons.front_face = FrontFace::cw;
  draw.id = 7;
  Frame frame = frame_of(size, {draw});
  frame.passes[0].gbuffer = {true, true, true};
  Framebuffer drawn;
  raster::make_backend()->render(frame, drawn);
  int wrong = 0;
  for (int i = 0; i < size.x * size.y; ++i) {
    const int inside = i % size.x < (size.x + 1) / 2 && i / size.x >= 49 ? 1 : 0;
    const bool is_right = drawn.ids[i] == 7U * inside && drawn.depth[i] == 0.5F * inside &&
                          glm::distance(drawn.normals[i], vec3(0, 0, -inside)) < 1e-5F;
    wrong += is_right ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("an alpha-tested fragment at the stored depth still meets nearer ones of its own draw") {
  const FragmentOps cut_out{.alpha_test = AlphaTest{CompareFunc::greater, 0.5F}};
  MeshData layers;
  const std::array<float, 3> depths =
      GENERATE(std::array{0.0F, -0.5F, 0.0F}, std::array{-0.5F, 0.0F, 0.0F});
  for (const float z : depths) {
    for (int copy = 0; copy < 16; ++copy) {  // a vector of triangles each
      for (const vec2 corner : {vec2(-1, -1), vec2(3, -1), vec2(-1, 3)}) {
        layers.indices.push_back(layers.positions.size());
        layers.positions.emplace_back(corner, z);
        layers.colors.emplace_back(z < 0 ? 1 : 0.5F, 0, 0, 1);
      }
    }
  }
  CHECK(only_pixel({square_draw(FixedFunction{}), draw_of(layers, {}, cut_out)}) ==
        Rgba8(255, 0, 0, 255));
}

TEST_CASE("every depth function compares as it is named") {
  for (int func = 0; func < 8; ++func) {
    for (int order = 0; order < 3; ++order) {  // nearer, equal, further
      Draw second = square_draw(FixedFunction{}, {.depth = {static_cast<CompareFunc>(func)}});
      second.modelview[3][2] = static_cast<float>(order - 1);
      const Rgba8 pixel = only_pixel({square_draw(FixedFunction{vec4(0)}), second});
      CHECK((pixel.r == 255) == ((func >> order & 1) != 0));
    }
  }
}

TEST_CASE_METHOD(Driving, "an occlusion query counts the samples that pass every test") {
  const int samples = GENERATE(1, 4);
  const bool is_cut_out = GENERATE(false, true);
  MeshData mesh = square();
  mesh.colors = {vec4(0), vec4(1), vec4(1), vec4(0)};
  Draw draw = draw_of(mesh);
  if (is_cut_out) draw.state.edit().ops.alpha_test = AlphaTest{CompareFunc::greater, 0.5F};
  draw.samples_passed = std::make_shared<std::atomic<std::uint64_t>>(0);
  Draw wall = square_draw(FixedFunction{});
  wall.modelview[3][2] = -0.5F;
  wall.scissor = Rect{{0, 0}, {1000, 10}};
  renderer.run({.passes = {{.size = {102, 101}, .samples = samples, .draws = {wall, draw}}}});
  CHECK(draw.samples_passed->load() == (is_cut_out ? 51U : 102U) * 91 * samples);
}

TEST_CASE_METHOD(Driving, "feedback gives clipped vertices in window coordinates") {
  const Draw draw = draw_of({.positions = {{0, 0, 0}, {2, 1, 0}},
                             .colors = {vec4(0), vec4(1)},
                             .topology = Topology::lines});
  const auto primitives = renderer.feedback(draw, {100, 40});
  REQUIRE(primitives.size() == 1);
  const raster::FeedbackVertex& end = primitives[0].vertices.at(1);
  CHECK(end.window == vec4(100, 30, 0.5F, 1));
  CHECK(end.color.r == Approx(0.5).margin(1e-4));
}

}  // namespace rc::test
