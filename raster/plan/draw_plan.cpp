#include "raster/plan/draw_plan.h"

#include <algorithm>

#include "raster/plan/blending.h"
#include "raster/plan/shading.h"

namespace rc::raster {
namespace {

// False if the mesh's bounding box is well outside one side of the view.
bool may_be_in_view(const Bounds& bounds, const mat4& to_clip) {
  constexpr float margin = 1.01F;
  unsigned outside_all = 0b11111;
  for (int corner = 0; corner < 8 && outside_all != 0; ++corner) {
    const glm::bvec3 is_upper(corner & 1, corner & 2, corner & 4);
    const vec4 p = to_clip * vec4(glm::mix(bounds.lower, bounds.upper, is_upper), 1);
    const float w = p.w * margin;
    outside_all &= (p.x > w) | (p.x < -w) << 1 | (p.y > w) << 2 | (p.y < -w) << 3 | (w < 0) << 4;
  }
  return outside_all == 0;
}

// The cofactors are the inverse transpose times the determinant, and exist for a flattened object.
mat3 normal_matrix_of(const mat4& modelview) {
  const glm::dmat3 m(modelview);
  const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]),
                             glm::cross(m[0], m[1]));
  const dvec3 sizes = glm::abs(cofactors[0]) + glm::abs(cofactors[1]) + glm::abs(cofactors[2]);
  const double size = std::max({sizes.x, sizes.y, sizes.z, 1e-300});
  return cofactors * ((glm::dot(m[0], cofactors[0]) < 0 ? -1 : 1) / size);
}

TestOrder test_order_of(const FragmentOps& ops) {
  if (!ops.alpha_test || (!ops.stencil && !ops.depth.write)) return TestOrder::early;
  if (ops.stencil || ops.depth.func == CompareFunc::notequal) return TestOrder::late;
  return TestOrder::early_reject_then_late;
}

void compile_program(const Draw& draw, bool recording, DrawPlan& plan) {
  const FragmentOps& ops = draw.ops;
  ProgramBuilder b(plan.program, recording);
  const Value source = emit_shading(b, draw, plan.lighting);
  b.record(Note::source, source);
  if (ops.alpha_test) b.emit(Op::alpha_test, source);
  if (plan.test_order != TestOrder::early) b.emit(Op::late_depth_stencil);
  if (ops.color_mask != std::array{false, false, false, false}) {
    b.emit(Op::store, ops.blend ? emit_blend(b, *ops.blend, source) : source);
  }
  b.finish();
}

// The vertex stage computes only what the program reads.
void assign_slots(DrawPlan& plan, bool is_two_sided) {
  plan.varyings.clear();
  plan.has_back_colors = false;
  for (Stage& stage : plan.program) {
    if (stage.op != Op::interpolate && stage.op != Op::interpolate_colors) continue;
    plan.varyings.push_back(stage.varying);
    stage.slot = plan.varyings.size();
    if (stage.op == Op::interpolate_colors && is_two_sided) {
      plan.varyings.push_back({Varying::back_colors});
      plan.has_back_colors = true;
    }
  }
}

}  // namespace

void plan_draw(const Draw& draw, bool recording, DrawPlan& plan) {
  plan.draw = &draw;
  plan.to_clip = draw.projection * draw.modelview;
  plan.is_in_view = may_be_in_view(draw.mesh->bounds(), plan.to_clip);
  if (!plan.is_in_view) return;
  plan.normal_matrix = normal_matrix_of(draw.modelview);
  plan_lighting(draw.shading, plan.lighting);
  plan.test_order = recording ? TestOrder::late : test_order_of(draw.ops);
  compile_program(draw, recording, plan);

  const auto* fixed = std::get_if<FixedFunction>(&draw.shading);
  const Lighting* lighting = lighting_of(draw.shading);
  plan.is_flat = fixed != nullptr && fixed->shade_model == ShadeModel::flat;
  assign_slots(plan, lighting != nullptr && lighting->two_side && !is_lit_per_pixel(draw.shading));
  plan.reads_destination =
      std::ranges::find(plan.program, Op::destination, &Stage::op) != plan.program.end();
  plan.hides_destination = !plan.reads_destination && !draw.ops.alpha_test && !recording &&
                           draw.ops.color_mask == std::array{true, true, true, true};
}

}  // namespace rc::raster
