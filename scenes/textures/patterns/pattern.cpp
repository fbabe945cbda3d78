#include "scenes/textures/patterns/pattern.h"

namespace rc {

// Each is defined in this folder.
using DrawPattern = DecodedImage(ivec2 size, int face);
DrawPattern draw_medallion, draw_medallion_height, draw_bricks, draw_bricks_height;
DrawPattern draw_checker, draw_swatches, draw_spot, draw_altitude, draw_contours;
DrawPattern draw_chrome, draw_sky;

std::span<const Pattern> patterns() {
  static const Pattern table[] = {
      {"medallion", draw_medallion},
      {"medallion_height", draw_medallion_height},
      {"bricks", draw_bricks},
      {"bricks_height", draw_bricks_height},
      {"checker", draw_checker},
      {"swatches", draw_swatches},
      {"spot", draw_spot, {128, 128}},
      {"altitude", draw_altitude, {256, 1}},
      {"contours", draw_contours, {1024, 1}},
      {"chrome", draw_chrome},
      {"sky", draw_sky, {256, 256}, 6},
  };
  return table;
}

std::vector<DecodedImage> draw_pattern(const Pattern& pattern, ivec2 size) {
  std::vector<DecodedImage> faces(pattern.faces);
  for (int face = 0; face < pattern.faces; ++face) faces[face] = pattern.draw(size, face);
  return faces;
}

}  // namespace rc
