#include "golden/checks.h"
#include "raster/rasterizer.h"
#include "tests/support/catch.h"

namespace rc {
namespace {

// The rasterizer, except that it leaves out the draws labelled "faulty".
class ForgetfulBackend : public Backend {
 public:
  std::string name() const override { return "forgetful"; }
  std::string renderer() const override { return "test"; }
  void render(const Frame& frame, Image& framebuffer) override {
    Frame rest = frame;
    std::erase_if(rest.draws, [](const Draw& draw) { return draw.label == "faulty"; });
    rasterizer_->render(rest, framebuffer);
  }

 private:
  std::unique_ptr<Backend> rasterizer_ = raster::make_backend();
};

// Each draw fills the picture, with red and green by turns.
Frame layers(std::size_t count) {
  const MeshHandle cover =
      make_mesh({.positions = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, .indices = {0, 1, 2}});
  Frame frame{.size = {16, 16}};
  for (std::size_t i = 0; i < count; ++i) {
    const vec4 color(i % 2, 1 - i % 2, 0, 1);
    frame.draws.push_back({.mesh = cover, .shading = FixedFunction{.color = color}});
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
  frame.draws[first].label = frame.draws[7].label = "faulty";
  const WitnessResult result = witness_of(frame);
  CHECK(result.first_draw.value_or(DrawName{99}).index == first);
  CHECK(result.difference.differing == 256);
  CHECK_FALSE(result.evidence.diff.empty());
}

TEST_CASE("the draw at fault is found in a long list") {
  Frame frame = layers(200);
  const std::size_t first = GENERATE(31, 32, 33, 150, 199);
  frame.draws[first].label = "faulty";
  for (std::size_t i = first + 1; i < 200; ++i) frame.draws[i].ops.color_mask = {};
  CHECK(witness_of(frame).first_draw.value_or(DrawName()).index == first);
}

}  // namespace rc
