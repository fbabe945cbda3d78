// A frame's render passes, in order: shadow maps, render targets, the G-buffer, the picture, and
// any lens that bends it. What glass refracts is drawn just before the pass that has the glass.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "scenes/blame.h"
#include "scenes/environment/refraction.h"
#include "scenes/lights/lights.h"
#include "scenes/lights/model_lights.h"
#include "scenes/lights/shadow_map.h"
#include "scenes/objects/moved_faces.h"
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

// The turntable takes the floor with it.
bool moves_over_floor(const Object& object) {
  return !object.is_still || (object.clip && !object.time);
}

// The G-buffer has the mesh's normals, whatever a vertex shader does.
void require_true_normals(std::span<const Object> objects, std::span<const Draw> draws) {
  const auto may_move = [](const Object& o) {
    return !o.is_screen && moving_shader_of(o) != nullptr;
  };
  if (std::ranges::none_of(objects, may_move)) return;
  for (const Draw& draw : draws) {
    if (draw.id == 0 || !draw.state->shaders.program || !shader_turns_faces(draw)) continue;
    fail_at(draw.label,
            "the vertex shader bends or turns the mesh, so its normals are unknown; leave out "
            "--normals, and take them from the slopes of --depth");
  }
}

View without_edges(View view) {
  view.offset_under_edges.reset();
  return view;
}

// Lets the glass among `draws` look up what is behind it. draw_all(view) draws the same things
// again, for passes with one sample to a pixel or with msaa.
template <class DrawAll>
void refract(std::span<Draw> draws, View view, const DrawAll& draw_all, RenderPass blank,
             Frame& frame) {
  view.sample_grid = 1;
  view.writes_gbuffer = false;
  blank.size = view.size;
  show_behind_glass(draw_behind_glass(draw_all(without_edges(view)).draws.take(), blank, frame),
                    draws);
}

class FrameBuilder {
 public:
  FrameBuilder(const Scene::Data& scene, int index)
      : scene_(scene),
        image_(scene.image.at(scene.timeline.time_of(index))),
        camera_(scene.camera.at(scene.timeline.time_of(index))),
        lens_(blame_place("camera", [&] { return lens_of(camera_); })) {
    image_.size = camera_.size;
    if (lens_) {
      image_.sample_grid = std::max(image_.sample_grid, Lens::sample_grid);
      camera_.size = lens_->pinhole_size();
      camera_.intrinsics = lens_->pinhole_intrinsics();
    }
    world_.time = scene.timeline.time_of(index);
    world_.frame = index;
    world_.fps = scene.timeline.fps;
    world_.size = image_.size;
    world_.turntable = turntable_of(scene, index);
    world_.has_default_lights = !scene.lights;
    world_.world_lights =
        scene.lights ? scene.lights->at(world_.time) : default_lights(scene.has_headlight);
    world_.physical.tone_map = image_.tone_map;
    world_.physical.exposure = image_.exposure.value_or(1);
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
      world_.model_lights = model_lights_of(objects_, !image_.exposure);
  }

  Frame build() {
    Frame frame = image_.frame();
    add_shadow_maps(frame);
    for (const TargetView& target : scene_.targets) add_target_pass(target, frame);

    // A supersampled picture snaps its vertices, and filters its maps, for smaller pixels.
    const bool draws_differ = image_.msaa > 1 || widest_edges_ > 0.0F;
    const bool can_share = image_.sample_grid == 1 && !(scene_.lists_gbuffer_draws && draws_differ);
    if (scene_.gbuffer && !can_share) frame.passes.push_back(gbuffer_pass());

    View view = picture_view(camera_, image_.sample_grid);
    view.writes_gbuffer = scene_.gbuffer && can_share;
    Canvas canvas = draw_scene(view);
    RenderPass picture{.samples = image_.msaa > 1 || image_.sample_grid > 1 ? 4 : 1,
                       .colors = {ColorAttachment(frame.clear_color())}};
    std::vector<Draw> draws = canvas.draws.take();
    if (canvas.has_refraction)
      refract(
          draws, view, [&](const View& behind) { return draw_scene(behind); }, picture, frame);
    picture.size = view.size * view.sample_grid;
    picture.draws = std::move(draws);
    picture.samples = image_.msaa;
    if (view.writes_gbuffer) picture.gbuffer = gbuffer_seen_from(view);
    frame.passes.push_back(std::move(picture));
    if (lens_) add_lens_pass(frame);
    add_overlays(frame.passes.back());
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

  View view_through(const Camera& camera, std::string_view label, bool is_opaque,
                    int sample_grid) const {
    View view = world_;
    view.sample_grid = sample_grid;
    view.is_opaque = is_opaque;
    blame_place(label, [&] { look_through(camera, view); });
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

  View picture_view(const Camera& camera, int sample_grid) const {
    return view_through(camera, "camera", image_.frame().is_opaque(), sample_grid);
  }

  void draw_every_object(Canvas& canvas) const {
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      prefetch_objects(scene_.objects, i);
      prefetch_parts(scene_.objects, i);
      draw_object(objects_[i], canvas);
    }
    draw_waiting(canvas);
    if (canvas.view.writes_gbuffer && scene_.gbuffer->normals)
      require_true_normals(scene_.objects, canvas.draws.draws());
  }

  bool has_backdrop() const { return surroundings_ && surroundings_->visible; }

  Canvas draw_target(const TargetView& target, const View& view) const {
    Canvas canvas{view, DrawList(target.objects.size(), target.label + ": ")};
    for (const std::size_t object : target.objects) draw_object(objects_[object], canvas);
    draw_waiting(canvas);
    if (has_backdrop() && !target.buffer->is_depth()) canvas.draws.put_behind(draw_backdrop(view));
    return canvas;
  }

  void add_target_pass(const TargetView& target, Frame& frame) const {
    const Frame picture{.size = target.buffer->size, .background = target.background};
    const View view = view_through(target.camera.at(world_.time), target.label + ".render.camera",
                                   picture.is_opaque(), 1);
    const auto draw_all = [&](const View& any) { return draw_target(target, any); };
    Canvas canvas = draw_all(view);
    std::vector<Draw> draws = canvas.draws.take();
    RenderPass pass{.size = picture.size, .colors = {ColorAttachment(picture.clear_color())}};
    if (canvas.has_refraction && !target.buffer->is_depth())
      refract(draws, view, draw_all, pass, frame);
    pass.draws = std::move(draws);
    (target.buffer->is_depth() ? pass.depth.buffer : pass.colors[0].buffer) = target.buffer;
    frame.passes.push_back(std::move(pass));
  }

  void add_lens_pass(Frame& frame) const {
    RenderPass& pinhole = frame.passes.back();
    TexelsHandle& buffer = pinhole.colors[0].buffer;
    buffer = std::make_shared<Texels>(BufferFormat::rgba8, pinhole.size, pinhole.samples);
    frame.add_picture_pass({blame_place("camera", [&] { return lens_->draw(buffer); })});
  }

  void add_overlays(RenderPass& picture) const {
    DrawList draws(scene_.overlays.size());
    for (const Animated<Overlay>& overlay : scene_.overlays)
      draw_overlay(overlay.at(world_.time), draws);
    std::ranges::move(draws.take(), std::back_inserter(picture.draws));
  }

  GBuffer gbuffer_seen_from(const View& view) const {
    GBuffer gbuffer = *scene_.gbuffer;
    gbuffer.depth_scale = static_cast<float>(view.unit);
    gbuffer.eye_to_world = glm::dmat3(view.eye_to_world) / view.unit;
    return gbuffer;
  }

  RenderPass gbuffer_pass() const {
    Camera camera = camera_;
    if (lens_) camera.intrinsics = lens_->gbuffer_intrinsics();
    View view = without_edges(picture_view(camera, lens_ ? Lens::sample_grid : 1));
    view.writes_gbuffer = true;
    Canvas canvas{view, DrawList(objects_.size(), "surfaces: ")};
    draw_every_object(canvas);
    return {.size = view.size * view.sample_grid,
            .draws = canvas.draws.take(),
            .gbuffer = gbuffer_seen_from(view)};
  }

  FloorShadow cast_floor_shadow() const {
    const View view = picture_view(camera_, 1);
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
  Camera camera_;  // under a lens, its pinhole
  std::optional<Lens> lens_;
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
