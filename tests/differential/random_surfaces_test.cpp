// Depth, normals and ids of random scenes.
#include <algorithm>
#include <variant>

#include "frame/render_pass.h"
#include "raster/plan/centres.h"
#include "raster/rasterizer.h"
#include "tests/differential/mesa_faults.h"
#include "tests/differential/random_case.h"
#include "tests/gl_backend/fixture.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

Frame asking_for_surfaces(int seed, int samples) {
  Frame frame = visible_frame(seed);
  RenderPass& pass = frame.passes.back();
  frame.size = pass.size;
  frame.sample_grid = 1;
  pass.samples = samples;
  pass.gbuffer = {true, true, true};
  return frame;
}

// The last pass as two: one for its surfaces, and one for its colours.
Frame drawn_twice(Frame frame) {
  frame.passes.insert(frame.passes.end() - 1, gbuffer_alone(frame.passes.back()));
  frame.passes.back().gbuffer.reset();
  return frame;
}

Framebuffer outputs_of(Backend& backend, const Frame& frame) {
  validate(frame);
  Framebuffer framebuffer;
  backend.render(frame, framebuffer);
  return framebuffer;
}

void check_same(const Framebuffer& a, const Framebuffer& b) {
  CHECK(a.color == b.color);
  CHECK((a.ids == b.ids));
  CHECK((a.depth == b.depth));
  CHECK((a.normals == b.normals));
}

bool has_any_surface(const Framebuffer& drawn) { return std::ranges::max(drawn.ids) != 0; }

// Without a depth test, the last of a polygon's edges gives the depth and the normal where they
// overlap, and their order is the driver's choice.
bool shows_order_of_edges(const DrawState& state) {
  return state.polygons.mode[0] != PolygonMode::fill && state.ops.depth.func == CompareFunc::always;
}

}  // namespace

TEST_CASE("the backends find the same ids, depths and normals in random scenes") {
  const auto rasterizer = raster::make_backend();
  constexpr std::uint32_t any_edge = 4;
  std::size_t covered = 0;
  for (int seed = 0; seed < setting("RENDER_CUBE_CASES", 33); ++seed) {
    Frame frame = without_mesa_faults(asking_for_surfaces(seed, 1));
    RenderPass& pass = frame.passes.back();
    for (std::size_t i = 0; i < pass.draws.size(); ++i) {
      // Under a projective matrix, drivers may transform normals differently.
      const bool is_affine = glm::transpose(pass.draws[i].modelview)[3] == vec4(0, 0, 0, 1);
      pass.draws[i].id = is_affine ? (i + 1) % 4 : 0;
      if (shows_order_of_edges(*pass.draws[i].state)) pass.draws[i].id = any_edge;
    }
    Framebuffer ours;
    Framebuffer theirs;
    rasterizer->render(frame, ours);
    witness().render(frame, theirs);
    REQUIRE(ours.ids.size() == theirs.ids.size());
    std::size_t differing = 0;
    for (std::size_t i = 0; i < ours.ids.size(); ++i) {
      covered += ours.ids[i] != 0 ? 1 : 0;
      const bool is_alike = std::abs(ours.depth[i] - theirs.depth[i]) <= 0.005F * theirs.depth[i] &&
                            glm::distance(ours.normals[i], theirs.normals[i]) < 0.02F;
      const bool agree = ours.ids[i] == theirs.ids[i] && (is_alike || ours.ids[i] == any_edge);
      differing += agree ? 0 : 1;
    }
    CAPTURE(seed, name_of(theme_of(seed)));
    CHECK(differing <= ours.ids.size() / 500);  // on edges, and on slivers
  }
  CHECK(covered > 50'000);
}

TEST_CASE("under msaa and edges, one pass gives exactly what two would, on every SIMD target") {
  int with_centres = 0;
  for (int seed = 0; seed < setting("RENDER_CUBE_CASES", 66); ++seed) {
    Random random(seed);
    Frame frame = asking_for_surfaces(seed, random.chance() ? 4 : 1);
    RenderPass& pass = frame.passes.back();
    for (Draw& draw : pass.draws) {
      draw.id = random.integer(0, 5);
      draw.is_edges = random.chance(draw.primitives->topology == Topology::triangles ? 0.1F : 0.7F);
      if (random.chance()) draw.gbuffer_offset = {random.real(-3, 3), random.real(-9, 9)};
      if (seed % 3 != 0) draw.state.edit().ops.stencil.reset();
    }
    const Framebuffer expected = outputs_of(*raster::make_backend(), drawn_twice(frame));
    for (const std::string& simd : raster::simd_targets()) {
      CAPTURE(seed, simd);
      check_same(outputs_of(*raster::make_backend(simd), frame), expected);
    }
    const bool has_centres = tests_gbuffer_apart(pass) && raster::centres_suffice(pass);
    with_centres += has_centres && has_any_surface(expected) ? 1 : 0;
  }
  CHECK(with_centres > 20);
}

TEST_CASE("in OpenGL, shaders that write colours and surfaces at once give what two passes would") {
  int with_surfaces = 0;
  for (int i = 0; i < setting("RENDER_CUBE_CASES", 12); ++i) {
    const int themes = std::ssize(names_of<Theme>());
    const int seed = i * themes + static_cast<int>(i % 3 != 0 ? Theme::techniques : Theme::shadows);
    Frame frame = asking_for_surfaces(seed, 1);
    std::uint32_t id = 0;
    for (Draw& draw : frame.passes.back().draws) {
      if (!std::holds_alternative<FixedFunction>(draw.state->shading)) draw.id = ++id;
    }
    CAPTURE(seed);
    const Framebuffer expected = outputs_of(witness(), drawn_twice(frame));
    check_same(outputs_of(witness(), frame), expected);
    with_surfaces += has_any_surface(expected) ? 1 : 0;
  }
  CHECK(with_surfaces > 5);
}

}  // namespace rc::test
