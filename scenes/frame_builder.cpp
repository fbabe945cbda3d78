// A frame's render passes, in order: shadow maps, render targets, the G-buffer, and the picture.
// What glass refracts is drawn just before the pass that has the glass.
#include <fmt/format.h>

#include <algorithm>

#include "scenes/blame.h"
#include "scenes/environment/refraction.h"
#include "scenes/lights/lights.h"
#include "scenes/lights/shadow_map.h"
#include "scenes/objects/object_draws.h"
#include "scenes/scene_data.h"

namespace rc {
namespace {

dmat4 turntable_of(const Scene::Data& scene, int index) {
  if (!scene.pivot) return dmat4(1);
  dmat4 matrix = rotation(360.0 * index / scene.timeline.frames, {0, 1, 0});
  matrix[3] = dvec4(*scene.pivot - glm::dmat3(matrix) * *scene.pivot, 1);
  return matrix;
}

std::vector<ModelLight> model_lights_of(const std::vector<PosedObject>& objects) {
  std::vector<ModelLight> lights;
  for (const PosedObject& posed : objects) {
    if (!posed.is_visible || !posed.object->is_physical()) continue;
    for (const ModelLight& light :
         posed.moment ? posed.moment->lights : posed.object->asset->lights) {
      lights.emplace_back(light).pose = posed.file_to_world() * light.pose;
    }
  }
  return lights;
}

// The turntable takes the floor with it.
bool moves_over_floor(const Object& object) {
  return !object.is_still || (object.clip && !object.time);
}

class FrameBuilder {
 public:
  FrameBuilder(const Scene::Data& scene, int index)
      : scene_(scene), image_(scene.image.at(scene.timeline.time_of(index))) {
    world_.time = scene.timeline.time_of(index);
    world_.frame = index;
    world_.fps = scene.timeline.fps;
    world_.size = image_.size;
    world_.turntable = turntable_of(scene, index);
    world_.has_default_lights = !scene.lights;
    world_.world_lights = scene.lights ? scene.lights->at(world_.time) : std::vector<WorldLight>(1);
    world_.physical.tone_map = image_.tone_map;
    world_.physical.exposure = image_.exposure;
    if (scene.environment) surroundings_ = scene.environment->at(world_.time);
    if (surroundings_ && surroundings_->from_camera) {
      surroundings_->camera_right =
          blame_place("camera", [&] { return axes_of(scene.camera.initial()); })[0];
    }
    objects_.reserve(scene.objects.size());
    for (const Object& object : scene.objects) {
      prefetch_objects(scene.objects, objects_.size());
      objects_.push_back(pose_object(object, scene.timeline, index, world_.turntable));
      if (object.edges)
        widest_edges_ = std::max(widest_edges_.value_or(0), object.edges->at(world_.time).width);
    }
    if (scene.uses_model_lights && scene.has_physical_objects)
      world_.model_lights = model_lights_of(objects_);
  }

  Frame build() {
    Frame frame = image_.frame();
    add_shadow_maps(frame);
    for (const TargetView& target : scene_.targets) add_target_pass(target, frame);

    // A supersampled picture snaps its vertices, and filters its maps, for smaller pixels.
    const bool draws_differ = image_.msaa > 1 || widest_edges_ > 0.0F;
    const bool can_share = image_.sample_grid == 1 && !(scene_.lists_gbuffer_draws && draws_differ);
    if (scene_.gbuffer && !can_share) frame.passes.push_back(gbuffer_pass());

    View view = view_through(scene_.camera, "camera", frame, image_.sample_grid);
    view.writes_gbuffer = scene_.gbuffer && can_share;
    Canvas canvas = draw_scene(view);
    for (const Animated<Overlay>& overlay : scene_.overlays)
      draw_overlay(overlay.at(view.time), canvas.draws);
    std::vector<Draw> draws = canvas.draws.take();
    if (canvas.has_refraction) {
      const View behind = view_without_edges(scene_.camera, "camera", frame);
      const RenderPass blank{.size = frame.size,
                             .samples = image_.msaa > 1 || image_.sample_grid > 1 ? 4 : 1,
                             .colors = {ColorAttachment(frame.clear_color())}};
      show_behind_glass(draw_behind_glass(draw_scene(behind).draws.take(), blank, frame), draws);
    }
    RenderPass& picture = frame.add_picture_pass(std::move(draws));
    picture.samples = image_.msaa;
    if (view.writes_gbuffer) picture.gbuffer = gbuffer_seen_from(view);
    return frame;
  }

 private:
  void add_shadow_maps(Frame& frame) {
    shadows_.resize(scene_.shadow_textures.size());
    for (std::size_t i = 0; i < shadows_.size(); ++i) {
      if (!scene_.shadow_textures[i]) continue;
      shadows_[i] = draw_shadow_map(world_.world_lights[i], scene_.shadow_textures[i], objects_,
                                    world_, fmt::format("lights[{}].shadow: ", i));
      if (shadows_[i]) frame.passes.push_back(std::move(shadows_[i]->pass));
    }
  }

  // Of `picture`, only the size and the background matter.
  View view_through(const Animated<Camera>& camera, std::string_view label, const Frame& picture,
                    int sample_grid) const {
    View view = world_;
    view.size = picture.size;
    view.sample_grid = sample_grid;
    view.is_opaque = picture.is_opaque();
    blame_place(label, [&] { look_through(camera.at(view.time), view); });
    Lights lights{scene_.ambient.at(view.time), lights_in_eye_space(view.world_lights, view)};
    for (std::size_t i = 0; i < shadows_.size(); ++i) {
      if (shadows_[i]) lights.sources[i].shadow = shadows_[i]->seen_from(view);
    }
    view.lights = std::make_shared<const Lights>(std::move(lights));
    if (scene_.has_physical_objects || surroundings_) light_physically(surroundings_, view);
    if (scene_.has_default_environment) {
      view.physical.lights =
          std::make_shared<const Lights>(Lights{view.physical.lights->ambient, {}});
    }
    if (scene_.fog) view.fog = view.in_eye_space(scene_.fog->at(view.time));
    if (widest_edges_)
      view.offset_under_edges = offset_under_lines(view.in_pass_pixels(*widest_edges_));
    return view;
  }

  View view_without_edges(const Animated<Camera>& camera, std::string_view label,
                          const Frame& picture) const {
    View view = view_through(camera, label, picture, 1);
    view.offset_under_edges.reset();
    return view;
  }

  void draw_every_object(Canvas& canvas) const {
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      prefetch_objects(scene_.objects, i);
      prefetch_parts(scene_.objects, i);
      draw_object(objects_[i], canvas);
    }
  }

  bool has_backdrop() const { return surroundings_ && surroundings_->visible; }

  Canvas draw_target(const TargetView& target, const View& view) const {
    Canvas canvas{view, DrawList(target.objects.size(), target.label + ": ")};
    for (const std::size_t object : target.objects) draw_object(objects_[object], canvas);
    if (has_backdrop() && !target.buffer->is_depth()) canvas.draws.put_behind(draw_backdrop(view));
    return canvas;
  }

  void add_target_pass(const TargetView& target, Frame& frame) const {
    const Frame picture{.size = target.buffer->size, .background = target.background};
    const std::string label = target.label + ".render.camera";
    const View view = view_through(target.camera, label, picture, 1);
    Canvas canvas = draw_target(target, view);
    std::vector<Draw> draws = canvas.draws.take();
    RenderPass pass{.size = picture.size, .colors = {ColorAttachment(picture.clear_color())}};
    if (canvas.has_refraction && !target.buffer->is_depth()) {
      const View behind = view_without_edges(target.camera, label, picture);
      show_behind_glass(draw_behind_glass(draw_target(target, behind).draws.take(), pass, frame),
                        draws);
    }
    pass.draws = std::move(draws);
    (target.buffer->is_depth() ? pass.depth.buffer : pass.colors[0].buffer) = target.buffer;
    frame.passes.push_back(std::move(pass));
  }

  GBuffer gbuffer_seen_from(const View& view) const {
    GBuffer gbuffer = *scene_.gbuffer;
    gbuffer.depth_scale = static_cast<float>(view.unit);
    gbuffer.eye_to_world = glm::dmat3(view.eye_to_world) / view.unit;
    return gbuffer;
  }

  RenderPass gbuffer_pass() const {
    View view = view_without_edges(scene_.camera, "camera", image_.frame());
    view.writes_gbuffer = true;
    Canvas canvas{view, DrawList(objects_.size(), "surfaces: ")};
    draw_every_object(canvas);
    return {.size = image_.size, .draws = canvas.draws.take(), .gbuffer = gbuffer_seen_from(view)};
  }

  FloorShadow cast_floor_shadow() const {
    const View view = view_through(scene_.camera, "camera", image_.frame(), 1);
    Canvas canvas{view, DrawList(objects_.size())};
    draw_every_object(canvas);
    return cast_on_floor(scene_.floor_bounds, view, canvas.draws.draws());
  }

  const FloorShadow& floor_shadow(const Canvas& canvas) {
    if (scene_.timeline.frames > 1 && std::ranges::none_of(scene_.objects, moves_over_floor)) {
      std::call_once(scene_.casts_still_shadow,
                     [&] { scene_.still_shadow = FrameBuilder(scene_, 0).cast_floor_shadow(); });
      return scene_.still_shadow;
    }
    if (floor_shadow_.empty())
      floor_shadow_ = cast_on_floor(scene_.floor_bounds, canvas.view, canvas.draws.draws());
    return floor_shadow_;
  }

  // All of the picture but its overlays.
  Canvas draw_scene(const View& view) {
    Canvas canvas{view, DrawList(objects_.size() + scene_.overlays.size())};
    draw_every_object(canvas);
    if (const Floor floor = scene_.floor.at(view.time); floor.opacity > 0)
      canvas.draws.put_behind(draw_floor(floor, scene_.floor_bounds, view, floor_shadow(canvas)));
    if (has_backdrop()) canvas.draws.put_behind(draw_backdrop(view));
    return canvas;
  }

  const Scene::Data& scene_;
  ImageSettings image_;
  View world_;  // what every view of the frame starts from
  std::optional<Surroundings> surroundings_;
  std::vector<PosedObject> objects_;
  std::optional<float> widest_edges_;
  std::vector<std::optional<ShadowMap>> shadows_;
  FloorShadow floor_shadow_;
};

}  // namespace

Frame build_frame(const Scene::Data& scene, int index) {
  return FrameBuilder(scene, index).build();
}

}  // namespace rc
