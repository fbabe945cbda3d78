// Scene files and models in, a Frame per time out.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frame/frame.h"
#include "models/assets.h"
#include "scenes/cameras/lens.h"

namespace rc {

// The options that choose a picture.
struct SceneRequest {
  std::optional<std::filesystem::path> input;  // a scene, a model or a shader; else a built-in
  std::optional<std::string> technique;
  std::optional<ivec2> size;
  std::optional<int> samples;
  std::optional<int> turntable;
  std::vector<std::string> overrides;  // each PATH=VALUE

  // Each of these is short for the scene value beside it.
  bool edges = false;                                // objects[].edges
  std::optional<int> msaa;                           // image.msaa
  std::optional<glm::dvec2> view;                    // camera.azimuth and camera.elevation
  std::optional<std::string> up;                     // objects[].up
  std::optional<std::string> background;             // image.background
  std::optional<std::filesystem::path> environment;  // environment.file
  bool studio = false;                               // whatever the scene leaves out
  std::optional<std::string> animation;              // objects[].clip
  std::optional<double> fps;                         // animation.fps
  std::optional<int> views;                          // animation.views
  std::optional<int> seed;                           // animation.seed
  std::optional<glm::dvec2> elevations;              // animation.elevations
  std::optional<double> distance;                    // camera.distance
  bool normalize = false;                            // objects[].normalize
  std::optional<std::filesystem::path> cameras;      // camera.file
  std::vector<std::string> only;                     // objects[].only
  std::vector<std::string> hide;                     // objects[].hide
  std::optional<std::string> variant;                // objects[].variant
  std::vector<std::string> shaders;                  // objects[].shader.vertex and fragment
  std::vector<std::string> uniforms;                 // objects[].shader.uniforms; each NAME=VALUE
  std::optional<double> time;                        // objects[].time
  std::optional<double> duration;                    // animation.duration

  // These leave the scene, and its hash, as they are.
  AssetRules asset_rules;
  bool wants_depth = false;  // the G-buffer
  bool wants_normals = false;
  bool wants_ids = false;
  bool lists_gbuffer_draws = false;  // where they differ from the picture's, in a pass of their own
  bool will_be_nudged = false;       // by judge_agreement(), for which shaders must make room
};

// The camera of one frame, in the scene's own lengths.
struct FrameCamera {
  ivec2 size{0};
  dvec4 intrinsics{0};  // fx, fy, cx, cy: in pixels, from the top left corner
  Distortion distortion;
  dmat4 pose{1};                // camera to world: x right, y up, looking along -z
  std::optional<double> ortho;  // the height of an orthographic view, which has no intrinsics
  double near = 0;
  double far = 0;
};

// A scene's `check` section.
struct CheckSettings {
  std::vector<int> frames;
  std::optional<int> tolerance;
  std::optional<int> outliers;
};

// A loaded scene: immutable, cheap to copy, and safe to share between threads.
class Scene {
 public:
  struct Data;
  explicit Scene(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  int frame_count() const;

  // The frame has passed validate(). Throws InputError.
  Frame frame(int index) const;

  FrameCamera camera(int index) const;

  // If the camera distorts. The frame's last pass then bends the picture of the one before it, and
  // its G-buffer is still the pinhole's, for Lens::bend_gbuffer().
  std::optional<Lens> lens(int index) const;

  // The part whose id is i + 1 has name i.
  std::vector<std::string> part_names() const;

  // Frames a second, for a video.
  double fps() const;

  // The scene in effect as JSON that renders the same when saved in the current folder.
  std::string text() const;

  // Of the scene in effect, but not of its layout, comments, `check` section or place on disk.
  const std::string& hash() const;

  // What the hash covers, as record_values() lists it.
  const std::string& values() const;

  // Of each file that was read besides the scene file. It has models only under a fitted camera.
  const AssetRecord& assets() const;
  const AssetHashes& asset_hashes() const { return assets().hashes; }

  const CheckSettings& check_settings() const;
  const std::vector<std::string>& warnings() const;

 private:
  std::shared_ptr<const Data> data_;
};

// Throws InputError.
Scene load_scene(const SceneRequest& request);

// As load_scene, with `text` standing for the content of `request.input`, which need not exist.
Scene parse_scene(std::string_view text, const SceneRequest& request = {});

class Document;

// A scene with its options applied, before the files that it names are loaded. Each function throws
// InputError.
class OpenScene {
 public:
  explicit OpenScene(SceneRequest request);
  ~OpenScene();

  const SceneRequest& request() const { return request_; }
  std::string hash() const;                // as Scene::hash()
  std::optional<int> frame_count() const;  // unless a clip or a file of cameras decides it
  Scene load() &&;

 private:
  SceneRequest request_;
  std::unique_ptr<Document> document_;
};

std::vector<std::string_view> technique_names();

}  // namespace rc
