#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "frame/frame.h"

namespace rc::bench {

// Makes each frame of a scene in which everything moves.
using Animation = std::function<Frame(int index)>;

struct Workload {
  std::string_view name;
  Animation (*load)();
  std::optional<int> tolerance;  // between the backends, in place of the usual one
};

std::span<const Workload> workloads();
std::span<const Workload> shader_workloads();

// Some of them, at any size.
Animation lit_triangles(int count);
Animation small_objects(int count);
Animation lines_and_points(int count);

// Small rings. Each shader has so many draws, and each draw so many instances and uniforms.
struct Swarm {
  int shaders = 1;
  int draws = 1;
  int instances = 10;
  int uniforms = 1;  // vectors
};
Animation swarm(const Swarm& counts);

// With `less`, and with the tests that keep a rasterizer from its shortest path.
Animation foliage();
Animation shadow_volumes();
Animation physically_based();

Animation textured_torus();

}  // namespace rc::bench
