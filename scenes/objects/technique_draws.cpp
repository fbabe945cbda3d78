// What every technique's passes get on their way to being draws: fog, blending, holes and sides.
#include <fmt/format.h>

#include <algorithm>

#include "scenes/objects/depth_order.h"
#include "scenes/objects/object_draws.h"
#include "scenes/shaders/shader.h"

namespace rc {
namespace {

// A pass that knows nothing of the part's colours, and is no surface of its own.
TechniquePass& add_plain(Instance& instance, const vec4& color, std::string note) {
  TechniquePass& pass = instance.add(FixedFunction{.color = color});
  if (pass.primitives->attributes[attribute::color])
    pass.own_primitives().attributes[attribute::color] = {};
  pass.note = std::move(note);
  pass.is_surface = false;
  return pass;
}

// Passes that multiply cannot each be fogged. With f the fog factor, one more pass multiplies their
// result by f, and another adds (1 - f) times the fog's colour.
void add_fog(const Fog& fog, bool is_translucent, Instance& instance) {
  if (instance.passes.size() == 1 || is_translucent) {
    instance.passes.back().state.fog = fog;
    return;
  }
  DrawState& fading = add_plain(instance, vec4(1), " (fog, pass 1)").state;
  fading.fog = fog;
  fading.fog->color = vec4(0);
  fading.ops.blend = {BlendFactor::zero, BlendFactor::src_color};
  DrawState& tinting = add_plain(instance, vec4(0), " (fog, pass 2)").state;
  tinting.fog = fog;
  tinting.ops.blend = {BlendFactor::one, BlendFactor::one};
}

void blend_translucent(const Object& object, const Part& part, Instance& instance) {
  std::vector<TechniquePass>& passes = instance.passes;
  if (!passes[0].state.ops.blend) {  // else the technique has its own way
    if (passes.size() > 1) {
      throw InputError(fmt::format(
          "{}: {} draws several passes here, so it cannot be translucent; make diffuse opaque "
          "and give base_map the format \"rgb\", or use a technique of one pass, such as "
          "emboss-1pass or normal-map",
          part.label, object.technique->name));
    }
    passes[0].state.ops.blend = blend_over;
  }
  if (passes.size() > 1) return;
  const AlphaTest shows{CompareFunc::greater, 0};
  if (object.is_model()) {  // clear texels must not hide what is drawn later
    passes[0].state.ops.alpha_test = shows;
  } else if (instance.view.writes_gbuffer) {  // nor are they ever a surface
    passes.push_back(passes[0]);
    passes[0].is_surface = false;
    passes[1].note = " (surfaces)";
    passes[1].state.ops = {.alpha_test = shows, .color_mask = {}};
  }
}

void cut_out(const Part& part, Instance& instance) {
  const AlphaTest test{CompareFunc::gequal, *part.cutoff};
  std::vector<TechniquePass>& passes = instance.passes;
  if (passes.size() == 1) {
    passes[0].state.ops.alpha_test = test;
  } else {  // the holes are cut in the depth buffer, once for all the passes
    for (TechniquePass& pass : passes) pass.state.ops.depth.func = CompareFunc::equal;
    TechniquePass& holes = instance.add(instance.unlit({modulating(part.alpha_map)}));
    holes.note = " (cut-out)";
    holes.state.ops.alpha_test = test;
    holes.state.ops.color_mask = {};
    std::rotate(passes.begin(), passes.end() - 1, passes.end());
  }
  if (instance.view.is_opaque || part.is_translucent) return;
  // What passes the test is solid, but writes the alpha that it was tested with.
  FragmentOps& solid = add_plain(instance, vec4(1), " (alpha)").state.ops;
  solid.depth.func = CompareFunc::equal;
  solid.color_mask = {false, false, false, true};
}

// Triangles come in no useful order. A pass may have split the mesh's vertices for their
// tangents, so it is its own indices that are sorted.
void order_back_to_front(Instance& instance, bool is_mirrored) {
  const std::uint32_t* unsorted = nullptr;
  std::shared_ptr<const std::vector<std::uint32_t>> indices;
  for (TechniquePass& pass : instance.passes) {
    Primitives& primitives = pass.own_primitives();
    if (!indices || primitives.indices.data() != unsorted) {
      unsorted = primitives.indices.data();
      indices = std::make_shared<const std::vector<std::uint32_t>>(indices_back_to_front(
          primitives, instance.pose.mesh_to_eye, instance.view.is_perspective(), is_mirrored));
    }
    replace_indices(indices, primitives);
  }
}

// Draws all the passes on the back faces, and then on the front ones.
void split_sides(std::vector<TechniquePass>& passes) {
  const std::size_t count = passes.size();
  for (std::size_t i = 0; i < count; ++i) {
    passes.push_back(passes[i]);
    passes.back().state.polygons.cull = Cull::back;
    passes[i].state.polygons.cull = Cull::front;
    passes[i].note += " (back faces)";
  }
}

// Whatever alpha a shader gives a part that is not translucent, the part hides the background.
void apply_object_shader(const Object& object, const Part& part, Instance& instance) {
  for (TechniquePass& pass : instance.passes) {
    ShaderContext context{instance.view, instance.pose, instance.factors, object.time.value_or(0)};
    if (!instance.view.is_opaque && !part.is_translucent && !pass.state.ops.alpha_test)
      context.paint.a = 1;
    apply_shader(*object.shader, context, part.maps, pass.primitives, pass.state);
  }
}

}  // namespace

void draw_by_technique(const PosedObject& posed, const PosedPart& posed_part, Canvas& canvas) {
  const View& view = canvas.view;
  const Object& object = *posed.object;
  const Part& part = posed_part.part;
  const Pose pose = posed.pose_of(posed_part, view);
  std::vector<TechniquePass>& passes = canvas.passes;
  passes.clear();
  Instance instance{view,  pose, posed_part.mesh, part.factors.at(view.time), object.is_model(),
                    passes};
  part.effect(instance);
  for (std::size_t i = 0; passes.size() > 1 && i < passes.size(); ++i) {
    passes[i].note = fmt::format(" ({}, pass {})", object.technique->name, i + 1);
  }
  const bool blends_in_passes = part.is_translucent && passes.size() > 1;
  if (view.fog) add_fog(*view.fog, part.is_translucent, instance);
  if (part.is_translucent && !part.refracts) blend_translucent(object, part, instance);
  if (part.cutoff && !part.refracts) cut_out(part, instance);
  canvas.has_refraction = canvas.has_refraction || part.refracts;

  const bool is_mirrored = glm::determinant(glm::dmat3(pose.mesh_to_eye)) < 0;
  const Cull cull =
      object.cull.value_or(part.source->material->double_sided ? Cull::none : Cull::back);
  const bool has_faces = instance.mesh->topology == Topology::triangles;
  for (TechniquePass& pass : passes) {
    PolygonRasterization& polygons = pass.state.polygons;
    polygons.cull = cull;
    polygons.front_face = is_mirrored ? FrontFace::cw : FrontFace::ccw;
    polygons.offset = view.offset_under_edges.value_or(PolygonOffset{});
    if (!has_faces) apply_strokes(object.strokes.at(view.time), posed_part, pose, view, pass.state);
  }
  // Of a shape, one side seldom covers itself, and a square cannot.
  const bool may_overlap =
      object.is_model() || (cull == Cull::none && instance.mesh->triangle_count() > 2);
  if (has_faces && part.is_translucent && may_overlap) order_back_to_front(instance, is_mirrored);
  if (has_faces && cull == Cull::none && blends_in_passes) split_sides(passes);
  if (object.shader) apply_object_shader(object, part, instance);
  for (TechniquePass& pass : passes) {
    Draw& draw = canvas.draws.add(pass.note.empty() ? part.label : part.label + pass.note,
                                  std::move(pass.primitives), pose.mesh_to_eye, view.projection,
                                  std::move(pass.state));
    if (view.writes_gbuffer && pass.is_surface) draw.id = part.id;
    if (view.offset_under_edges) draw.gbuffer_offset = PolygonOffset{};
  }
}

}  // namespace rc
