// Scene files and models in, a Frame per time out.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frame/frame.h"

namespace rc {

// The options that choose a picture.
struct SceneRequest {
  std::optional<std::filesystem::path> input;  // a scene or a model; else the built-in scene
  std::optional<std::string> technique;
  std::optional<ivec2> size;
  std::optional<int> samples;
  std::optional<int> turntable;
  std::vector<std::string> overrides;  // each PATH=VALUE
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

  // The scene in effect as JSON that renders the same when saved in the current folder.
  std::string text() const;

  // Of the scene in effect, but not of its layout, comments, `check` section or place on disk.
  const std::string& hash() const;

  // What the hash covers, as record_values() lists it.
  const std::string& values() const;

  // Each file that was read besides the scene file, by its path from the input's folder.
  const std::map<std::string, std::string>& asset_hashes() const;

  const CheckSettings& check_settings() const;
  const std::vector<std::string>& warnings() const;

 private:
  std::shared_ptr<const Data> data_;
};

// Throws InputError.
Scene load_scene(const SceneRequest& request);

// As load_scene, with `text` standing for the content of `request.input`, which need not exist.
Scene parse_scene(std::string_view text, const SceneRequest& request = {});

std::vector<std::string_view> technique_names();

}  // namespace rc
