#include "base/errors.h"
#include "frame/mesh.h"
#include "golden/checks.h"
#include "raster/rasterizer.h"
#include "tests/support/catch.h"

namespace rc {
namespace {

// The rasterizer, except that it leaves out the draws labelled "faulty".
class ForgetfulBackend : public Backend {
 public:
  std::string driver = "test";

  std::string name() const override { return "forgetful"; }
  std::string renderer() const override { return driver; }
  void render(const Frame& frame, Framebuffer& framebuffer) override {
    Frame rest = frame;
    for (RenderPass& pass : rest.passes) {
      std::erase_if(pass.draws, [](const Draw& draw) { return draw.label == "faulty"; });
    }
    rasterizer_->render(rest, framebuffer);
  }

 private:
  std::unique_ptr<Backend> rasterizer_ = raster::make_backend();
};

// Each draw fills the picture, with red and green by turns.
Frame layers(std::size_t count) {
  const PrimitivesHandle cover =
      primitives_of({.positions = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, .indices = {0, 1, 2}});
  Frame frame{.size = {16, 16}};
  frame.add_picture_pass();
  for (std::size_t i = 0; i < count; ++i) {
    const vec4 color(i % 2, 1 - i % 2, 0, 1);
    frame.passes[0].draws.push_back(
        {.primitives = cover, .state = DrawState{FixedFunction{.color = color}}});
  }
  return frame;
}

WitnessResult witness_of(const Frame& frame) {
  const auto rasterizer = raster::make_backend();
  ForgetfulBackend witness;
  return check_witness(frame, *rasterizer, render(*rasterizer, frame), witness, {},
                       KeepEvidence::yes);
}

}  // namespace

TEST_CASE("backends that agree leave no evidence") {
  const WitnessResult result = witness_of(layers(3));
  CHECK(result.agreement.agrees());
  CHECK_FALSE(result.first_draw);
  CHECK(result.evidence.actual.empty());
}

TEST_CASE("the first draw at which backends disagree is named, though a later one hides it") {
  Frame frame = layers(8);
  const std::size_t first = GENERATE(0, 1, 7);
  frame.passes[0].draws[first].label = frame.passes[0].draws[7].label = "faulty";
  const WitnessResult result = witness_of(frame);
  CHECK(result.first_draw.value_or(DrawName{99}).index == first);
  CHECK(result.difference.differing == 256);
  CHECK_FALSE(result.evidence.diff.empty());
}

TEST_CASE("the draw at fault is found in a long list") {
  Frame frame = layers(200);
  const std::size_t first = GENERATE(31, 32, 33, 150, 199);
  frame.passes[0].draws[first].label = "faulty";
  for (std::size_t i = first + 1; i < 200; ++i)
    frame.passes[0].draws[i].state.edit().ops.color_mask = {};
  CHECK(witness_of(frame).first_draw.value_or(DrawName()).index == first);
}

TEST_CASE("the draw at fault is found in the pass that drew a texture, or after it") {
  const bool is_depth = GENERATE(false, true);
  const auto buffer =
      std::make_shared<Texels>(is_depth ? BufferFormat::depth24 : BufferFormat::rgba8, ivec2(8));
  Frame frame = layers(3);
  RenderPass target{.size = buffer->size, .draws = frame.passes[0].draws};
  (is_depth ? target.depth.buffer : target.colors[0].buffer) = buffer;
  for (int i = 0; i < 3; ++i) target.draws[i].modelview[3].z = -0.3F * static_cast<float>(i);
  const Texture texture{.texels = buffer,
                        .sampler = {MinFilter::nearest, MagFilter::nearest},
                        .format = TextureFormat::luminance};
  target.draws[2].state = DrawState{FixedFunction{.color = vec4(0.5F)}};
  frame.passes[0].draws[2].state =
      DrawState{FixedFunction{.units = {{.texture = std::make_shared<const Texture>(texture),
                                         .env = TextureEnv::replace}}}};
  frame.passes.insert(frame.passes.begin(), target);

  const std::size_t pass = GENERATE(0, 1);
  frame.passes[pass].draws[2].label = "faulty";
  CHECK(witness_of(frame).first_draw.value_or(DrawName()).index == 3 * pass + 2);
}

TEST_CASE("the project's own OpenGL driver is no witness") {
  const Frame frame = layers(1);
  const auto rasterizer = raster::make_backend();
  ForgetfulBackend witness;
  witness.driver = "render-cube (avx2), OpenGL 1.5";
  CHECK_THROWS_AS(
      check_witness(frame, *rasterizer, render(*rasterizer, frame), witness, {}, KeepEvidence::no),
      BackendError);
}

}  // namespace rc
