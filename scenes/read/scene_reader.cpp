#include "scenes/read/scene_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/environment/studio_sky.h"
#include "scenes/lights/shadow_map.h"
#include "scenes/read/lighting_reader.h"
#include "scenes/read/object_reader.h"
#include "scenes/read/pass_reader.h"
#include "scenes/read/settings_reader.h"
#include "scenes/read/target_reader.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

struct Sections {
  std::optional<Node> image, animation, camera, ambient, lights, headlight, model_lights;
  std::optional<Node> environment, fog, textures, objects, floor, overlays, check;
};

Sections sections_of(const Node& node) {
  Fields root(node);
  const auto schema = root.find("$schema");
  const auto version = root.find("version");
  Sections sections{.image = root.find("image"),
                    .animation = root.find("animation"),
                    .camera = root.find("camera"),
                    .ambient = root.find("ambient"),
                    .lights = root.find("lights"),
                    .headlight = root.find("headlight"),
                    .model_lights = root.find("model_lights"),
                    .environment = root.find("environment"),
                    .fog = root.find("fog"),
                    .textures = root.find("textures"),
                    .objects = root.find("objects"),
                    .floor = root.find("floor"),
                    .overlays = root.find("overlays"),
                    .check = root.find("check")};
  if (version && version->number() != 1) {
    version->fail_expecting("1, the version this program reads");
  }
  root.refuse_others();
  if (schema && !schema->is_string()) schema->fail_expecting("a path or an address");
  return sections;
}

void read_lighting(const Sections& sections, Assets& assets, Scene::Data& scene) {
  if (sections.ambient) scene.ambient = read_color(*sections.ambient);
  if (sections.headlight) scene.has_headlight = sections.headlight->boolean();
  if (sections.model_lights) scene.uses_model_lights = sections.model_lights->boolean();
  if (sections.environment) scene.environment = read_environment(*sections.environment, assets);
  if (sections.fog) scene.fog = read_fog(*sections.fog);
  if (!sections.lights) return;
  scene.lights = read_lights(*sections.lights);
  for (const WorldLight& light : scene.lights->initial()) {
    scene.shadow_textures.push_back(
        light.shadow ? make_shadow_texture(*light.shadow, scene.image.initial().size) : nullptr);
  }
}

// Under `pbr`, a metal shows only what is around it, so a light at the camera leaves it black.
bool needs_studio(const Sections& sections, const Scene::Data& scene) {
  if (sections.lights || sections.ambient || sections.environment) return false;
  const auto is_lit = [](const Part& part) { return !part.source->material->physical.unlit; };
  bool needs_light = false;
  for (const Object& object : scene.objects) {
    if (!object.is_physical()) continue;
    if (scene.uses_model_lights && !object.asset->lights.empty()) return false;
    needs_light = needs_light || std::ranges::any_of(object.parts, is_lit);
  }
  return needs_light;
}

Adjustments adjustments_for(const Scene::Data& scene, const CameraDraft& camera,
                            const TextureLibrary& textures) {
  const ImageSettings& image = scene.image.initial();
  const auto is_clear = [](const RenderTarget& target) { return target.background.a < 1; };
  return {.supersamples = image.sample_grid > 1 || camera.may_distort(),
          .shifts = scene.will_be_nudged,
          .paints = image.background.a < 1 || std::ranges::any_of(textures.targets(), is_clear)};
}

// A shader does its own lighting and fog, and an object without a mesh has a camera of its own.
void warn_of_what_shaders_ignore(const Sections& sections, const Scene::Data& scene) {
  const auto has_shader = [](const Object& object) { return object.shader != nullptr; };
  if (scene.objects.empty() || !std::ranges::all_of(scene.objects, has_shader)) return;
  const auto any = [&](auto holds) {
    return std::ranges::any_of(
        scene.objects, [&](const Object& object) { return holds(*object.shader->program); });
  };
  if (!any([](const ShaderProgram& program) { return program.reads_lighting; })) {
    if (sections.lights) sections.lights->warn("no shader reads gl_LightSource");
    if (sections.ambient) sections.ambient->warn("no shader reads gl_LightModel");
  } else if (std::ranges::any_of(scene.shadow_textures,
                                 [](const TextureHandle& map) { return !!map; })) {
    sections.lights->warn("an object with a shader casts shadows, but takes none");
  }
  if (sections.fog &&
      !any([](const ShaderProgram& program) { return program.uses_uniform("gl_Fog"); })) {
    sections.fog->warn("no shader reads gl_Fog");
  }
  if (!are_all_screens(scene.objects)) return;
  constexpr std::string_view problem =
      "changes nothing, since an object without a mesh covers the picture";
  if (sections.camera) sections.camera->warn(problem);
  for (const char* key : {"turntable", "views"}) {
    if (const auto value =
            sections.animation ? Fields(*sections.animation).find(key) : std::nullopt)
      value->warn(problem);
  }
}

void warn_of_what_goes_unused(const Sections& sections, const Scene::Data& scene) {
  warn_of_what_shaders_ignore(sections, scene);
  if (sections.fog && std::ranges::none_of(scene.objects, &Object::technique)) {
    sections.fog->warn("is for objects that use a technique; give each of the passes its own");
  }
  if (scene.environment && !scene.has_physical_objects) {
    const bool has_techniques = std::ranges::any_of(scene.objects, &Object::has_named_technique);
    sections.environment->warn(fmt::format(
        R"(lights only objects whose technique is "pbr"; {})",
        has_techniques ? "try -t pbr" : R"(give one that in place of its "passes" or "shader")"));
  }
}

}  // namespace

void read_scene(Scene::Data& scene, Assets& assets) {
  const Sections sections = sections_of(scene.document->root());
  CameraDraft camera = sections.camera ? read_camera(*sections.camera, assets) : CameraDraft();
  scene.image = read_image(sections.image, camera.file ? camera.file->size() : std::nullopt);
  const WrittenTimeline timeline = read_timeline(sections.animation);
  read_views(timeline.view_keys, camera);
  read_lighting(sections, assets, scene);
  if (sections.floor) scene.floor = read_floor(*sections.floor);

  TextureLibrary textures(assets);
  MeshLibrary meshes(assets, scene.warnings);
  if (sections.textures) textures.define(*sections.textures);
  const ObjectSurroundings around{.has_light = !scene.lights || !scene.lights->initial().empty(),
                                  .background = scene.image.initial().background};
  ShaderLibrary shaders(assets);
  if (sections.objects) {
    scene.objects =
        read_objects(*sections.objects, meshes, textures,
                     {shaders, textures, adjustments_for(scene, camera, textures)}, around);
  }
  if (scene.floor.initial().opacity > 0 && std::ranges::any_of(scene.objects, &Object::is_screen)) {
    sections.floor->warn("is left out, since an object without a mesh covers it");
    scene.floor = Floor{0};
  }
  if (sections.overlays) scene.overlays = read_overlays(*sections.overlays, textures);
  scene.has_physical_objects = std::ranges::any_of(scene.objects, &Object::is_physical);
  scene.has_default_environment = needs_studio(sections, scene);
  if (scene.has_default_environment) {
    // Every set of cameras must see the same scene.
    const bool has_many_cameras = camera.views || camera.file;
    scene.environment = Surroundings{.map = studio_environment(), .from_camera = !has_many_cameras};
  }
  scene.timeline = complete_timeline(timeline, camera, scene.objects);
  scene.check = read_check(sections.check, scene.timeline.frames);
  warn_of_what_goes_unused(sections, scene);

  Subject subject{.timeline = scene.timeline};
  for (Object& object : scene.objects) {
    if (object.clip) object.clip_hull = hull_of_clip(object, scene.timeline);
    subject.objects.push_back(&object);
  }
  if (scene.timeline.turntable) scene.pivot = subject.pivot = bounds_of(subject).centre();
  if (sections.floor) scene.floor_bounds = bounds_of(subject);
  scene.has_fitted_camera =
      camera.is_fitted() || std::ranges::any_of(scene.objects, &Object::is_normalized);
  scene.camera = complete_camera(camera, scene.objects, subject, scene.image.initial().size);
  if (are_all_screens(scene.objects))
    scene.camera.then([](Camera& c, double /*time*/) { c.distortion.reset(); });
  scene.targets =
      read_target_views(textures.targets(), textures.take_named_targets(), scene, assets);
}

std::optional<int> stated_frame_count(const Node& root) {
  const Sections sections = sections_of(root);
  if (sections.camera && Fields(*sections.camera).find("file")) return std::nullopt;
  const WrittenTimeline timeline = read_timeline(sections.animation);
  if (timeline.states_length() || !sections.objects) return timeline.frames;
  const auto has_clip = [](const Node& object) { return Fields(object).find("clip").has_value(); };
  return std::ranges::any_of(sections.objects->list(), has_clip) ? std::nullopt : std::optional(1);
}

}  // namespace rc
