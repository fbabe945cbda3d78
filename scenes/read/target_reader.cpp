#include "scenes/read/target_reader.h"

#include <fmt/format.h>

#include <numeric>

#include "base/limits.h"
#include "scenes/cameras/camera_reader.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

constexpr std::size_t most_targets = 256;
constexpr std::int64_t most_target_texels =
    std::int64_t{limits::texture_side} * limits::texture_side;

std::vector<std::size_t> read_object_indices(const std::optional<Node>& list, std::size_t count) {
  std::vector<std::size_t> indices(list ? 0 : count);
  std::iota(indices.begin(), indices.end(), 0);
  for (const Node& index : list ? list->list(0, limits::draws, "indices") : std::vector<Node>()) {
    if (index.number() >= static_cast<double>(count)) {
      index.fail(
          fmt::format("{} is out of range for {} objects, counted from 0", index.number(), count));
    }
    indices.push_back(read_integer(index, 0, static_cast<int>(count) - 1));
  }
  return indices;
}

// A depth-first search, which lists each target after those that its objects show.
class TargetOrder {
 public:
  TargetOrder(std::span<const RenderTarget> targets, const Scene::Data& scene, Assets& assets)
      : targets_(targets), scene_(scene), marks_(targets.size()) {
    if (targets.size() > most_targets) {
      targets[most_targets].node.fail(fmt::format("the limit is {} render targets", most_targets));
    }
    for (const RenderTarget& target : targets) {
      cameras_.push_back(target.camera ? read_camera(*target.camera, assets) : CameraDraft());
      if (cameras_.back().file || cameras_.back().camera.initial().distortion)
        target.camera->fail(R"(only the scene's own camera takes a "file" or a "distortion")");
    }
  }

  void add(std::size_t index) {
    if (marks_[index] == Mark::listed) return;
    marks_[index] = Mark::open;
    const RenderTarget& target = targets_[index];
    TargetView view{.label = target.label,
                    .buffer = target.buffer,
                    .background = target.background,
                    .objects = read_object_indices(target.objects, scene_.objects.size())};
    count_work(target, view);
    Subject subject{.timeline = scene_.timeline, .pivot = scene_.pivot};
    for (const std::size_t number : view.objects) {
      const Object& object = *subject.objects.emplace_back(&scene_.objects[number]);
      for (const std::size_t shown : object.targets) {
        if (marks_[shown] == Mark::open) refuse_loop(targets_[shown], target, object);
        add(shown);
      }
    }
    view.camera = complete_camera(cameras_[index], scene_.objects, subject, target.buffer->size);
    views_.push_back(std::move(view));
    marks_[index] = Mark::listed;
  }

  std::vector<TargetView> take() { return std::move(views_); }

 private:
  enum class Mark { unseen, open, listed };

  [[noreturn]] static void refuse_loop(const RenderTarget& needed, const RenderTarget& drawn,
                                       const Object& object) {
    needed.node.fail(
        fmt::format("needs itself, since {} shows it and is drawn into {}; leave it out of that "
                    "one's \"objects\"",
                    object.label, drawn.label));
  }

  void count_work(const RenderTarget& target, const TargetView& view) {
    texels_ += std::int64_t{target.buffer->size.x} * target.buffer->size.y;
    for (const std::size_t number : view.objects) {
      const Object& object = scene_.objects[number];
      const std::int64_t passes = object.pass_count();
      draws_ += passes * std::ssize(object.parts);
      triangles_ += passes * object.asset->triangles;
    }
    const auto require = [&](std::int64_t count, std::int64_t limit, std::string_view what) {
      if (count <= limit) return;
      target.node.fail(
          fmt::format("brings the render targets to {} {}; the limit is {}", count, what, limit));
    };
    require(texels_, most_target_texels, "texels");
    require(draws_, limits::draws, "draws");
    require(triangles_, limits::triangles, "triangles");
  }

  std::span<const RenderTarget> targets_;
  const Scene::Data& scene_;
  std::vector<CameraDraft> cameras_;
  std::vector<Mark> marks_;
  std::vector<TargetView> views_;
  std::int64_t texels_ = 0;
  std::int64_t draws_ = 0;
  std::int64_t triangles_ = 0;
};

}  // namespace

std::vector<TargetView> read_target_views(std::span<const RenderTarget> targets,
                                          const std::vector<std::size_t>& of_overlays,
                                          const Scene::Data& scene, Assets& assets) {
  TargetOrder order(targets, scene, assets);
  for (const Object& object : scene.objects) {
    for (const std::size_t target : object.targets) order.add(target);
  }
  for (const std::size_t target : of_overlays) order.add(target);
  return order.take();
}

}  // namespace rc
