// A loaded scene, from which each frame is built.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "scenes/cameras/camera.h"
#include "scenes/environment/environment.h"
#include "scenes/environment/floor.h"
#include "scenes/lights/world_light.h"
#include "scenes/objects/object.h"
#include "scenes/objects/overlay.h"
#include "scenes/scene.h"

namespace rc {

struct ImageSettings {
  ivec2 size{640, 480};  // a frame has its camera's
  vec4 background{0, 0, 0, 1};
  int sample_grid = 1;
  int msaa = 1;
  ToneMap tone_map = ToneMap::neutral;
  std::optional<float> exposure;

  // Without passes.
  Frame frame() const { return {size, sample_grid, background}; }
};

// What draws a render target.
struct TargetView {
  std::string label;
  TexelsHandle buffer;
  vec4 background{0, 0, 0, 1};
  Animated<Camera> camera;
  std::vector<std::size_t> objects;
};

struct Scene::Data {
  std::unique_ptr<Document> document;
  Animated<ImageSettings> image;  // only its exposure moves
  Timeline timeline;
  Animated<Camera> camera;
  bool has_fitted_camera = false;  // or normalised objects: either hides a change of their bounds
  std::optional<GBuffer> gbuffer;
  bool lists_gbuffer_draws = false;
  bool will_be_nudged = false;

  Animated<dvec4> ambient = dvec4(0.2);
  std::optional<Animated<std::vector<WorldLight>>> lights;
  bool has_headlight = true;                   // without those
  std::vector<TextureHandle> shadow_textures;  // one for each light; null if it casts no shadow
  bool uses_model_lights = true;
  std::optional<Animated<Surroundings>> environment;
  bool has_default_environment = false;  // under `pbr`, it takes the place of the default light
  std::optional<Animated<Fog>> fog;

  std::vector<Object> objects;
  bool has_physical_objects = false;
  std::optional<dvec3> pivot;  // of the turntable
  Animated<Floor> floor = Floor{0};
  Box floor_bounds;
  mutable std::once_flag casts_still_shadow;  // where nothing moves, all frames share the first's
  mutable FloorShadow still_shadow;
  std::vector<TargetView> targets;  // those that show, each after those that it needs
  std::vector<Animated<Overlay>> overlays;

  CheckSettings check;
  std::string hash;
  std::string values;
  AssetRecord assets;
  std::vector<std::string> warnings;
};

// Throws an InputError, for the caller to say which scene and frame it is.
Frame build_frame(const Scene::Data& scene, int index);

}  // namespace rc
