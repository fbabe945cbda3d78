// Light from all sides, prefiltered for every roughness.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "base/math.h"
#include "base/memo.h"

namespace rc {

// Linear colours over the sphere, which is unfolded into a square by way of an octahedron. With d
// scaled so that |x| + |y| + |z| = 1, the upper half lies at (x, z), and the lower half at
// ((1 - |z|) sign x, (1 - |x|) sign z). A border of one texel repeats what lies across each edge,
// so that bilinear filtering has no seams.
struct OctahedralMap {
  int side = 0;  // without the border
  std::vector<vec3> texels;

  explicit OctahedralMap(int texels_a_side = 0);

  int stride() const { return side + 2; }
  vec3& at(int x, int y) { return texels[index(x, y)]; }  // each from -1 to `side`
  const vec3& at(int x, int y) const { return texels[index(x, y)]; }

  // The point of the octahedron at a position in texels; the first one's centre is (0.5, 0.5).
  vec3 point_at(vec2 position) const;
  void fill_border();

 private:
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y + 1) * stride() + (x + 1);
  }
};

// Radiance, by a direction of any length.
using Sky = std::function<vec3(const vec3&)>;

// Each texel is the mean of `samples` * `samples` values, held to [0, Environment::brightest].
OctahedralMap sample_sky(const Sky& sky, int side, int samples);

class Environment {
 public:
  static constexpr int level_count = 9;
  static constexpr float brightest = 0x1p24F;
  using Levels = std::array<OctahedralMap, level_count>;

  // The side of `radiance`, and `detail`, are powers of two from 32 up. The blurred levels resolve
  // no more than `detail` texels a side: a sky without small lights needs few, which saves time.
  Environment(OctahedralMap radiance, int detail);
  explicit Environment(Levels filtered) : specular_(std::move(filtered)) {}

  // The mean radiance that a surface of roughness level / (level_count - 1) mirrors head on.
  const OctahedralMap& specular(int level) const { return specular_[level]; }

  // Irradiance over pi, by normal. At a roughness of 1 the GGX lobe is a plain cosine.
  const OctahedralMap& diffuse() const { return specular_.back(); }

  // For the rasterizer's own layout of the texels.
  const Memo& memo() const { return memo_; }

 private:
  Levels specular_;
  Memo memo_;
};

using EnvironmentHandle = std::shared_ptr<const Environment>;

}  // namespace rc
