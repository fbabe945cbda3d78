// A pixel's history, in the scene format's words.
#pragma once

#include <string>

#include "frame/frame.h"
#include "raster/explain/pixel_history.h"

namespace rc::cli {

struct Explanation {
  const Frame& frame;
  int frame_index = 0;
  ivec2 pixel{0};
  raster::PixelHistory history;

  // As the PNG holds it.
  Rgba8 picture_color() const { return to_picture(Image({1, 1}, history.color), frame).at(0, 0); }
};

// The unit that made a lookup; null under a lighting model.
inline const TextureUnit* unit_of(const Draw& draw, const raster::LookupRecord& lookup) {
  const auto* shading = std::get_if<FixedFunction>(&draw.state->shading);
  for (std::size_t i = 0; shading != nullptr && i < shading->units.size(); ++i) {
    if (lookup.name == "units[" + std::to_string(i) + "]") return &shading->units[i];
  }
  return nullptr;
}

inline const char* primitive_of(const Draw& draw) {
  const std::size_t vertices = vertices_per_primitive(draw.primitives->topology);
  return vertices == 3 ? "triangle" : vertices == 2 ? "line" : "point";
}

std::string explanation_text(const Explanation& explanation);
std::string explanation_json(const Explanation& explanation);

}  // namespace rc::cli
