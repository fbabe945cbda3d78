#include "frame/pbr/environment_filter.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>

namespace rc {
namespace {

using Patch = EnvironmentFilter::Patch;

constexpr int coarsest_depth = 2;  // above it, a patch has no one direction
constexpr int block_side = 4;      // of the texels that share a list of patches
constexpr int block_texels = block_side * block_side;

// Until the tree is complete, a patch's direction is a weighted sum.
void merge_into(Patch& whole, const Patch& part) {
  whole.direction += part.direction;
  whole.solid_angle += part.solid_angle;
  whole.flux += part.flux;
}

Patch patch_of_texel(const OctahedralMap& map, int x, int y) {
  const vec3 point = map.point_at(vec2(x, y) + 0.5F);
  const float nearness = 1 / glm::length(point);
  const float solid_angle = nearness * nearness * nearness;  // but for a common factor
  const vec3 flux = map.at(x, y) * solid_angle;
  const float brightness = flux.r + flux.g + flux.b + 1e-9F;  // black has a centre too
  return {point * (nearness * brightness), solid_angle, flux};
}

// One array for each component, so that the compiler vectorises over a block's texels.
using BlockFloats = std::array<float, block_texels>;
struct BlockVectors {
  BlockFloats x{}, y{}, z{};
};

// The mean radiance under D(h) * N.L, whose constant factors cancel.
BlockVectors weighted_means(std::span<const Patch> patches, const BlockVectors& axes, float alpha) {
  const float middle = (1 + alpha * alpha) / 2;  // (N.H)^2 = (1 + N.L) / 2
  const float slope = (1 - alpha * alpha) / 2;
  BlockVectors sums;
  BlockFloats total{};
  for (const Patch& patch : patches) {
    const vec3 l = patch.direction;
    for (int i = 0; i < block_texels; ++i) {
      const float nl = axes.x[i] * l.x + axes.y[i] * l.y + axes.z[i] * l.z;
      const float root = middle - slope * nl;
      const float weight = (nl + std::abs(nl)) / (root * root);
      sums.x[i] += weight * patch.flux.r;
      sums.y[i] += weight * patch.flux.g;
      sums.z[i] += weight * patch.flux.b;
      total[i] += weight * patch.solid_angle;
    }
  }
  for (int i = 0; i < block_texels; ++i) {
    sums.x[i] /= total[i];
    sums.y[i] /= total[i];
    sums.z[i] /= total[i];
  }
  return sums;
}

}  // namespace

// Where a block's lobes point. Distances are chords of the unit sphere.
struct EnvironmentFilter::Cone {
  vec3 axis;
  float radius;
  float lobe_width;
};

EnvironmentFilter::EnvironmentFilter(const OctahedralMap& radiance, int leaves) {
  const int shift = std::countr_zero(static_cast<unsigned>(radiance.side / leaves));
  for (std::size_t side = 1; side <= static_cast<std::size_t>(leaves); side *= 2) {
    tree_.emplace_back(side * side);
  }
  for (int y = 0; y < radiance.side; ++y) {
    for (int x = 0; x < radiance.side; ++x) {
      merge_into(tree_.back()[(y >> shift) * leaves + (x >> shift)],
                 patch_of_texel(radiance, x, y));
    }
  }
  for (int depth = static_cast<int>(tree_.size()) - 1; depth >= coarsest_depth; --depth) {
    const int side = 1 << depth;
    for (int i = 0; i < side * side; ++i) {
      Patch& patch = tree_[depth][i];
      merge_into(tree_[depth - 1][(i / side / 2) * (side / 2) + i % side / 2], patch);
      patch.direction = glm::normalize(patch.direction);
    }
  }
}

// A patch is split until it is small beside the distance over which the lobe changes there.
void EnvironmentFilter::gather(const Cone& cone, int depth, ivec2 place,
                               std::vector<Patch>& patches) const {
  if (depth >= coarsest_depth) {
    constexpr float sphere_width = 3.55F;  // the root of its area
    const Patch& patch = tree_[depth][(place.y << depth) + place.x];
    const float size = sphere_width / static_cast<float>(1 << depth);
    const float distance = glm::distance(patch.direction, cone.axis) - cone.radius;
    if (distance - size > std::sqrt(2.0F)) return;  // below every horizon
    const float scale = std::clamp(distance - size / 2, cone.lobe_width, 0.7F);
    if (size <= 0.6F * scale || depth + 1 == std::ssize(tree_)) {
      patches.push_back(patch);
      return;
    }
  }
  for (int i = 0; i < 4; ++i) gather(cone, depth + 1, 2 * place + ivec2(i % 2, i / 2), patches);
}

OctahedralMap EnvironmentFilter::convolve(float roughness, int side) const {
  const float alpha = roughness * roughness;
  OctahedralMap map(side);
  std::vector<Patch> patches;
  const int blocks = side / block_side;
  for (int block = 0; block < blocks * blocks; ++block) {
    const ivec2 corner = ivec2(block % blocks, block / blocks) * block_side;
    const auto texel = [&](int i) { return corner + ivec2(i % block_side, i / block_side); };
    Cone cone{.axis = glm::normalize(map.point_at(corner + block_side / 2)),
              .radius = 0,
              .lobe_width = std::min(1.5F * alpha, 0.35F)};
    BlockVectors axes;
    for (int i = 0; i < block_texels; ++i) {
      const vec3 axis = glm::normalize(map.point_at(vec2(texel(i)) + 0.5F));
      axes.x[i] = axis.x;
      axes.y[i] = axis.y;
      axes.z[i] = axis.z;
      cone.radius = std::max(cone.radius, glm::distance(axis, cone.axis));
    }
    patches.clear();
    gather(cone, 0, ivec2(0), patches);
    const BlockVectors means = weighted_means(patches, axes, alpha);
    for (int i = 0; i < block_texels; ++i) {
      map.at(texel(i).x, texel(i).y) = {means.x[i], means.y[i], means.z[i]};
    }
  }
  map.fill_border();
  return map;
}

}  // namespace rc
