// A pixel's history, in the scene format's words.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "frame/frame.h"
#include "raster/explain/pixel_history.h"

namespace rc {

struct Explanation {
  const Frame& frame;
  int frame_index = 0;
  ivec2 pixel{0};
  raster::PixelHistory history;
  const Explanation* pinhole = nullptr;  // under a lens: of the sample that it shows here

  // For an OpenGL program, the number of the call that made each of the frame's draws. One without
  // primitives stands for a call that writes pixels itself, as glClear does.
  bool is_of_program = false;
  std::vector<std::size_t> calls;

  std::size_t number_of(const raster::FragmentRecord& fragment) const {
    return is_of_program ? calls[fragment.draw] : fragment.draw;
  }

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

// The place in a trace of the first assignment with a NaN or an infinity, or else the trace's size.
inline std::size_t first_not_finite(const std::vector<raster::TraceRecord>& trace) {
  const auto is_finite_word = [](shader::Word word) {
    return std::isfinite(shader::to_float(word));
  };
  const auto is_sound = [&](const raster::TraceRecord& record) {
    return record.assignment.scalar != shader::Scalar::float_ ||
           std::ranges::all_of(record.words, is_finite_word);
  };
  return std::ranges::find_if_not(trace, is_sound) - trace.begin();
}

// Throws an InputError that starts with the option's name.
void require_pixel_inside(std::string_view option, ivec2 pixel, ivec2 size);

std::string explanation_text(const Explanation& explanation);
std::string explanation_json(const Explanation& explanation);

}  // namespace rc
