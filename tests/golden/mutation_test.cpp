// The rule for comparing backends passes an honest picture, and fails each of the small faults
// that a rasterizer is likely to have.
#include <functional>

#include "golden/agreement.h"
#include "raster/rasterizer.h"
#include "scenes/scene.h"
#include "tests/gl_backend/fixture.h"
#include "tests/support/random.h"

namespace rc {
namespace {

// Draws the frame wrongly every time, as a faulty rasterizer would when the rule nudges it.
class MutantRasterizer : public Backend {
 public:
  std::function<void(Frame&)> before = [](Frame& /*frame*/) {};
  std::function<void(Image&)> after = [](Image& /*framebuffer*/) {};

  std::string name() const override { return "mutant"; }
  std::string renderer() const override { return "test"; }
  void render(const Frame& frame, Framebuffer& framebuffer) override {
    Frame mutated = frame;
    before(mutated);
    rasterizer_->render(mutated, framebuffer);
    after(framebuffer.color);
  }

 private:
  std::unique_ptr<Backend> rasterizer_ = raster::make_backend();
};

// Also checks that, without the mutation, the backends agree.
Agreement judge_mutant(const Scene& scene, MutantRasterizer& mutant) {
  const Frame frame = scene.frame(0);
  const CheckSettings& settings = scene.check_settings();
  const Image theirs = render(test::witness(), frame);
  const auto judge = [&](Backend& ours) {
    return judge_agreement(frame, {ours, render(ours, frame)}, {test::witness(), theirs},
                           {settings.tolerance, settings.outliers});
  };
  CHECK_THAT(judge(*raster::make_backend()).failure, Catch::Matchers::Equals(""));
  return judge(mutant);
}

Scene builtin(const char* technique) {
  return load_scene({.technique = technique, .size = ivec2(320, 240)});
}

TextureUnit& last_unit(Frame& frame) {
  return std::get<FixedFunction>(frame.passes.back().draws.back().state.edit().shading)
      .units.back();
}

}  // namespace

TEST_CASE("a shift by half a texel fails the comparison") {
  const int axis = GENERATE(0, 1);
  MutantRasterizer mutant;
  mutant.before = [&](Frame& frame) {
    TextureUnit& unit = last_unit(frame);
    unit.matrix[3][axis] += 0.5F / static_cast<float>(unit.texture->size()[axis]);
  };
  CHECK_FALSE(judge_mutant(builtin("emboss"), mutant).agrees());
}

TEST_CASE("a dropped pass fails the comparison") {
  const Scene scene = builtin("emboss-3pass");
  const std::string label = scene.frame(0).draw(GENERATE(0, 1, 2)).label;
  MutantRasterizer mutant;
  mutant.before = [&](Frame& frame) {
    // A nudge may have split the draw in two.
    const auto is_dropped = [&](const Draw& draw) { return draw.label == label; };
    std::erase_if(frame.passes.back().draws, is_dropped);
  };
  CHECK_FALSE(judge_mutant(scene, mutant).agrees());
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
    Draw& draw = frame.passes.back().draws[0];
    const auto flipped = variant_of(draw.primitives);
    std::vector<vec4> tangents(flipped->vertex_count);
    for (std::size_t i = 0; i < tangents.size(); ++i)
      tangents[i] = flipped->attributes[attribute::tangent][i] * flip;
    flipped->attributes[attribute::tangent] = flipped->own(std::move(tangents));
    draw.primitives = flipped;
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

TEST_CASE("a crack that moves with the mesh fails the comparison") {
  // The faces of a cube differ in colour, so along a crease OpenGL's own pixels jump too.
  const Scene scene = parse_scene(fmt::format(
      R"({{"image": {{"size": [320, 240], "background": "#000040"}},
          "objects": [{{"mesh": "{}", "rotate": [20, 30, 0], "technique": "lambert"}}]}})",
      GENERATE("cube", "sphere")));
  MutantRasterizer mutant;
  // Each triangle shrinks by some thousandths of a pixel, so the finest nudge closes its cracks.
  mutant.before = [](Frame& frame) {
    for (Draw& draw : frame.passes.back().draws) {
      const Primitives& whole = *draw.primitives;
      MeshData cracked;
      for (std::uint32_t i = 0; i < whole.element_count(); ++i) {
        const auto corner = [&](std::size_t k) {
          return vec3(whole.attributes[attribute::position][whole.vertex_of(k)]);
        };
        const std::size_t first = i - i % 3;
        const vec3 middle = (corner(first) + corner(first + 1) + corner(first + 2)) / 3.0F;
        cracked.positions.push_back(corner(i) + 1e-4F * glm::normalize(middle - corner(i)));
        cracked.normals.emplace_back(whole.attributes[attribute::normal][whole.vertex_of(i)]);
        cracked.indices.push_back(i);
      }
      draw.primitives = primitives_of(std::move(cracked));
    }
  };
  const Agreement agreement = judge_mutant(scene, mutant);
  CHECK(agreement.unexplained > 0);
}

TEST_CASE("a small object two levels too bright fails, whatever tolerance its scene states") {
  const Scene scene = parse_scene(fmt::format(
      R"({{"image": {{"size": [320, 240]}}, "camera": {{"position": [0, 0, 30]}},
          "check": {{"tolerance": {}}}, "objects": [{{"mesh": "sphere", "technique": "lambert"}}]}})",
      GENERATE(2, 16)));
  MutantRasterizer mutant;
  mutant.after = [](Image& framebuffer) {
    const Rgba8 background = framebuffer.at(0, 0);
    for (Rgba8& pixel : framebuffer.pixels) {
      if (pixel != background) pixel.g = std::min(pixel.g + 2, 255);
    }
  };
  const Agreement agreement = judge_mutant(scene, mutant);
  CHECK(agreement.mean_error > 1.5);
  CHECK_FALSE(agreement.agrees());
}

TEST_CASE("a flat, blended colour that is two levels off fails, though OpenGL is dithered") {
  const Scene scene = parse_scene(fmt::format(
      R"({{"image": {{"size": [64, 48], "background": "#406080"}}, "objects": [{{"mesh": "plane",
          "passes": [{{"color": {}, "blend": {{"src": "src_alpha", "dst": "one_minus_src_alpha"}}}}]}}]}})",
      GENERATE("[0.31, 0.57, 0.83, 0.44]", "[0, 0, 0, 1]", "[0.9, 0.1, 0.5, 0.07]")));
  MutantRasterizer mutant;
  mutant.after = [](Image& framebuffer) {
    const Rgba8 background = framebuffer.at(0, 0);
    for (Rgba8& pixel : framebuffer.pixels) {
      if (pixel != background) pixel.g += 2;
    }
  };
  CHECK_THAT(judge_mutant(scene, mutant).failure, ContainsSubstring("brighter"));
}

TEST_CASE("lines that are a fifth of a pixel too long or too short fail the comparison") {
  test::Random random(1);
  MeshData lines{.topology = Topology::lines};
  for (int i = 0; i < 40; ++i) lines.positions.push_back(random.vector<3>(-0.9F, 0.9F));
  const Frame frame =
      test::with_draws({.size = {400, 400}}, {test::draw_of(FixedFunction{}, lines)});
  const float excess = GENERATE(0.001F, -0.001F);
  for (int i = 1; i < 40; i += 2) {
    lines.positions[i] += excess * glm::normalize(lines.positions[i] - lines.positions[i - 1]);
  }
  MutantRasterizer mutant;
  const Image theirs = render(test::witness(), frame);
  const auto judge = [&] {
    return judge_agreement(frame, {mutant, render(mutant, frame)}, {test::witness(), theirs});
  };
  CHECK(judge().agrees());
  mutant.before = [&](Frame& moved) { moved.passes[0].draws[0].primitives = primitives_of(lines); };
  CHECK(judge().unexplained > 0);
}

}  // namespace rc
