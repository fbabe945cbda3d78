#include "raster/plan/draw_plan.h"

#include "tests/raster/frames.h"

namespace rc::test {
namespace {

using raster::Op;

std::vector<Op> ops_of(const Draw& draw) {
  raster::DrawPlan plan;
  raster::plan_draw(draw, false, plan);
  std::vector<Op> ops;
  for (const raster::Stage& stage : plan.program) ops.push_back(stage.op);
  return ops;
}

}  // namespace

TEST_CASE("work whose result is unused is dropped") {
  const TextureUnit unit{.texture = solid_texture(Rgba8(9)), .env = TextureEnv::replace};
  const FixedFunction replaced{.lighting = Lighting{std::make_shared<Lights>()},
                               .units = {unit, unit}};
  CHECK(ops_of(square_draw(replaced)) ==
        std::vector{Op::barycentrics, Op::interpolate, Op::sample, Op::store});
  CHECK(ops_of(square_draw(replaced, {.color_mask = {}})).empty());
}

TEST_CASE("a blend that changes nothing reads no destination") {
  CHECK(ops_of(square_draw(FixedFunction{}, {.blend = Blend{}})) ==
        std::vector{Op::constant, Op::store});
}

}  // namespace rc::test
