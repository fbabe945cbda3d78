#include "raster/buffer_pool.h"
#include "raster/plan/pass_planner.h"
#include "tests/raster/frames.h"

namespace rc::test {
namespace {

using raster::Op;

struct Planning {
  OneThread thread;
  raster::BufferPool buffers;
  raster::OutputPlan output;
  raster::PassPlanner planner{thread};

  const raster::PassPlan& plan(const RenderPass& pass, bool keeps_colors = true) {
    return planner.plan(pass, {.buffers = buffers,
                               .output = output,
                               .colors = pass.colors,
                               .keeps_colors = keeps_colors});
  }

  std::vector<Op> ops_of(const Draw& draw, bool keeps_colors = true) {
    const RenderPass pass{.draws = {draw}};
    std::vector<Op> ops;
    for (const raster::Stage& stage : plan(pass, keeps_colors).draws.at(0).state->program->stages) {
      ops.push_back(stage.op);
    }
    return ops;
  }
};

}  // namespace

TEST_CASE_METHOD(Planning, "work whose result is unused is dropped") {
  const TextureUnit unit{.texture = solid_texture(Rgba8(9)), .env = TextureEnv::replace};
  const FixedFunction replaced{.lighting = Lighting{std::make_shared<Lights>()},
                               .units = {unit, unit}};
  CHECK(ops_of(square_draw(replaced)) ==
        std::vector{Op::barycentrics, Op::interpolate, Op::implicit_lod, Op::sample, Op::store});
  CHECK(ops_of(square_draw(replaced, {.color_mask = {}})).empty());
  CHECK(ops_of(square_draw(replaced), /*keeps_colors=*/false).empty());
}

TEST_CASE_METHOD(Planning, "a blend that changes nothing reads no destination") {
  CHECK(ops_of(square_draw(FixedFunction{}, {.blend = Blend{}})) ==
        std::vector{Op::uniform, Op::store});
}

TEST_CASE_METHOD(Planning, "draws that share a state are planned once") {
  RenderPass pass;
  const std::array kinds{square_draw(FixedFunction{}), square_draw(FixedFunction{vec4(0)})};
  for (int i = 0; i < 1000; ++i) pass.draws.push_back(kinds[i % 2]);
  CHECK(plan(pass).draws.size() == 1000);
  CHECK(planner.state_count() == 2);
}

TEST_CASE_METHOD(Planning, "states that differ only in their data share a program") {
  const auto tinted = [](float red, Rgba8 texel, TextureEnv env) {
    return square_draw(FixedFunction{.color = {red, 0, 0, 1},
                                     .units = {{.texture = solid_texture(texel), .env = env}}});
  };
  const RenderPass pass{.draws = {tinted(0.2F, Rgba8(1), TextureEnv::modulate),
                                  tinted(0.7F, Rgba8(2), TextureEnv::modulate),
                                  tinted(0.2F, Rgba8(1), TextureEnv::add)}};
  const std::vector<raster::DrawPlan>& draws = plan(pass).draws;
  CHECK(draws[0].state->program == draws[1].state->program);
  CHECK(draws[0].state->program != draws[2].state->program);
  CHECK(draws[0].state->uniforms.colors[0].r == 6553);
  CHECK(draws[1].state->uniforms.colors[0].r == 22937);
}

TEST_CASE_METHOD(Planning, "flat colours need no weights, and one filter no level of detail") {
  MeshData mesh = square();
  mesh.colors.assign(4, vec4(0.5F));
  CHECK(ops_of(draw_of(mesh, FixedFunction{.shade_model = ShadeModel::flat})) ==
        std::vector{Op::flat_colors, Op::store});
  const TextureHandle texture =
      make_texture(Image(ivec2(2)), TextureFormat::rgba, {.min_filter = MinFilter::linear});
  CHECK(ops_of(square_draw(FixedFunction{.units = {{texture}}})) ==
        std::vector{Op::barycentrics, Op::interpolate, Op::sample, Op::store});
}

TEST_CASE_METHOD(Planning, "a state has as many registers as it needs") {
  FixedFunction shading;
  Random random(3);
  // Every texel, its alpha and the inverses of both are needed by an early unit and by a late one.
  using enum CombineOperand;
  const auto texture = [](int n) {
    return static_cast<CombineSource>(static_cast<int>(CombineSource::texture0) + n % 8);
  };
  constexpr std::array<std::array<int, 3>, 8> colors{
      {{0, 1, 2}, {3, 4, 5}, {6, 7, 0}, {0, 1, 0}, {2, 3, 1}, {4, 5, 2}, {6, 3, 4}, {5, 6, 7}}};
  for (int i = 0; i < limits::texture_units; ++i) {
    const auto [a, b, c] = colors[i];
    const auto first = i >= 3 && i <= 6 ? src_alpha : one_minus_src_alpha;
    const auto second = i >= 3 && i <= 5 ? src_alpha : one_minus_src_alpha;
    const auto alpha = i < 6 ? one_minus_src_alpha : src_alpha;
    shading.units.push_back(
        {.texture = solid_texture(random.rgba8()),
         .env = TextureEnv::combine,
         .rgb = {CombineFunc::interpolate,
                 {texture(a), texture(b), texture(c)},
                 {first, second, one_minus_src_alpha}},
         .alpha = {CombineFunc::interpolate,
                   {CombineSource::previous, texture(i % 3 * 2), texture(i % 3 * 2 + 1)},
                   {src_alpha, alpha, alpha}}});
  }
  const RenderPass pass{.draws = {square_draw(shading)}};
  CHECK(plan(pass).register_count > 24);
  CHECK(only_pixel(pass.draws) == to_rgba8(only_fragment(pass.draws[0]).color));
}

}  // namespace rc::test
