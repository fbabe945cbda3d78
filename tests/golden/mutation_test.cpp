// The rule for comparing backends passes an honest picture, and fails each of the small faults
// that a rasterizer is likely to have.
#include <functional>

#include "gl_backend/gl_backend.h"
#include "golden/agreement.h"
#include "raster/rasterizer.h"
#include "scenes/scene.h"
#include "tests/support/catch.h"

namespace rc {
namespace {

// Draws the frame wrongly every time, as a faulty rasterizer would when the rule nudges it.
class MutantRasterizer : public Backend {
 public:
  std::function<void(Frame&)> before = [](Frame& /*frame*/) {};
  std::function<void(Image&)> after = [](Image& /*framebuffer*/) {};

  std::string name() const override { return "mutant"; }
  std::string renderer() const override { return "test"; }
  void render(const Frame& frame, Image& framebuffer) override {
    Frame mutated = frame;
    before(mutated);
    rasterizer_->render(mutated, framebuffer);
    after(framebuffer);
  }

 private:
  std::unique_ptr<Backend> rasterizer_ = raster::make_backend();
};

// Also checks that, without the mutation, the backends agree.
Agreement judge_mutant(const Scene& scene, MutantRasterizer& mutant) {
  const Frame frame = scene.frame(0);
  const CheckSettings& settings = scene.check_settings();
  const Image theirs = render(*gl::make_backend(gl::Platform::osmesa), frame);
  const auto judge = [&](Backend& ours) {
    return judge_agreement(frame, ours, render(ours, frame), theirs,
                           {settings.tolerance, settings.outliers});
  };
  CHECK_THAT(judge(*raster::make_backend()).failure, Catch::Matchers::Equals(""));
  return judge(mutant);
}

Scene builtin(const char* technique) {
  return load_scene({.technique = technique, .size = ivec2(320, 240)});
}

TextureUnit& last_unit(Frame& frame) {
  return std::get<FixedFunction>(frame.draws.back().shading).units.back();
}

}  // namespace

TEST_CASE("a shift by half a texel fails the comparison") {
  const int axis = GENERATE(0, 1);
  MutantRasterizer mutant;
  mutant.before = [&](Frame& frame) {
    TextureUnit& unit = last_unit(frame);
    unit.matrix[3][axis] += 0.5F / static_cast<float>(unit.texture->level(0).size()[axis]);
  };
  CHECK_FALSE(judge_mutant(builtin("emboss"), mutant).agrees());
}

TEST_CASE("a dropped pass fails the comparison") {
  const int pass = GENERATE(0, 1, 2);
  MutantRasterizer mutant;
  mutant.before = [&](Frame& frame) { frame.draws.erase(frame.draws.begin() + pass); };
  CHECK_FALSE(judge_mutant(builtin("emboss-3pass"), mutant).agrees());
}

TEST_CASE("swapped operands fail the comparison") {
  const Scene scene = parse_scene(R"({
    "image": {"size": [160, 120]}, "textures": {"t": {"pattern": "bricks"}},
    "objects": [{"mesh": "cube", "rotate": [20, 30, 0], "passes": [{"color": "#808080", "units": [
      {"texture": "t", "env": "combine", "color": [0, 0, 0, 0.45], "rgb": {"combine": "interpolate"}}]}]}]})");
  MutantRasterizer mutant;
  mutant.before = [](Frame& frame) {
    auto& sources = last_unit(frame).rgb.sources;
    std::swap(sources[0], sources[1]);
  };
  CHECK_FALSE(judge_mutant(scene, mutant).agrees());
}

TEST_CASE("a flipped tangent or bitangent fails the comparison") {
  const vec4 flip = GENERATE(vec4(-1), vec4(1, 1, 1, -1));
  MutantRasterizer mutant;
  mutant.before = [&](Frame& frame) {
    MeshData mesh = *frame.draws[0].mesh;
    for (vec4& tangent : mesh.tangents) tangent *= flip;
    frame.draws[0].mesh = make_mesh(std::move(mesh));
  };
  CHECK_FALSE(judge_mutant(builtin("normal-map"), mutant).agrees());
}

TEST_CASE("a single hole inside a face fails the comparison") {
  MutantRasterizer mutant;
  mutant.after = [](Image& framebuffer) { framebuffer.at(180, 130) = framebuffer.at(0, 0); };
  const Agreement agreement = judge_mutant(builtin("emboss"), mutant);
  CHECK_FALSE(agreement.agrees());
  CHECK(agreement.unexplained == 1);
  CHECK(agreement.first_unexplained == ivec2(180, 130));
}

}  // namespace rc
