// Changes to a frame that are smaller than what drivers may differ by.
#pragma once

#include <vector>

#include "frame/frame.h"

namespace rc {

// In samples. Vertices snap to 1/256, and llvmpipe interpolates between the unsnapped ones.
inline constexpr float fine_shift = 1.0F / 96;
inline constexpr float coarse_shift = 1.0F / 16;

struct Nudge {
  vec2 shift{0};  // in samples
  float lod = 0;
  float alpha = 0;
  float colors = 0;      // in levels; of those that are the same all over a draw or a pass
  float back_faces = 0;  // 1 pushes them back by a rounding error, and -1 pulls them forward
};

// In four directions.
std::vector<Nudge> shifts(float size);

// Across the thresholds of mip levels, of the alpha test and of the depth test.
std::vector<Nudge> threshold_moves(int tolerance);

// In opposite pairs, and spread evenly over the fractions of a level.
std::vector<Nudge> dithers();

// Every pass is nudged. The result has colours, and no other outputs.
Frame nudged(Frame frame, const Nudge& nudge);

// Each vertex in view moves across the picture, to the nearest 1/256 of a sample. The ways
// differ in how ties fall. The result has colours, and no other outputs.
inline constexpr int ways_to_snap = 9;
Frame snapped(const Frame& frame, int way);

}  // namespace rc
