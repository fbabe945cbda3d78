// A wall in running bond, three bricks across and six courses up. It tiles.
#include <array>

#include "scenes/textures/patterns/noise.h"
#include "scenes/textures/patterns/painting.h"

namespace rc {
namespace painting {
namespace {

constexpr int bricks_across = 3;
constexpr int courses = 6;

// Along one axis: which brick a texel is in, and how far that rises there above the mortar.
struct Course {
  int brick;
  float rise;
};

std::vector<Course> lay(int length, int bricks, float shift) {
  std::vector<Course> line(length);
  for (int i = 0; i < length; ++i) {
    const float place = (i + 0.5F) * bricks / length + shift;
    const float inset = (0.5F - std::abs(glm::fract(place) - 0.5F)) / bricks;
    line[i] = {static_cast<int>(place) % bricks, smooth_ramp(0.004F, 0.028F, inset)};
  }
  return line;
}

class Wall {
 public:
  explicit Wall(ivec2 size)
      : down_(lay(size.y, courses, 0)),
        across_{lay(size.x, bricks_across, 0.25F), lay(size.x, bricks_across, 0.75F)} {}

  Course at(ivec2 texel) const {
    const Course& row = down_[texel.y];
    const Course& column = across_[row.brick & 1][texel.x];
    return {row.brick * bricks_across + column.brick, row.rise * column.rise};
  }

 private:
  std::vector<Course> down_;
  std::array<std::vector<Course>, 2> across_;
};

}  // namespace
}  // namespace painting

DecodedImage draw_bricks(ivec2 size, int /*face*/) {
  using namespace painting;
  std::array<Rgba8, static_cast<std::size_t>(bricks_across) * courses> clay;
  for (int i = 0; i < std::ssize(clay); ++i) {
    clay[i] =
        to_texel(glm::mix(vec3(0.7F, 0.29F, 0.2F), vec3(0.95F, 0.58F, 0.36F), random_at(i, 0, 3)));
  }
  const Rgba8 mortar(168, 160, 148, 255);
  const Wall wall(size);
  const Noise grain(size, 56, 4);
  return paint(size, Symmetry::none, [&](ivec2 texel, vec2) {
    const Course here = wall.at(texel);
    return shaded(here.rise > 0.15F ? clay[here.brick] : mortar,
                  0.85F + 0.15F * grain.at(texel.x, texel.y));
  });
}

DecodedImage draw_bricks_height(ivec2 size, int /*face*/) {
  using namespace painting;
  const Wall wall(size);
  const Noise dents(size, 26, 5);
  return paint(size, Symmetry::none, [&](ivec2 texel, vec2) {
    return to_height(0.1F + wall.at(texel).rise * (0.62F + 0.22F * dents.at(texel.x, texel.y)));
  });
}

}  // namespace rc
