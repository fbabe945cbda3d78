// Scenes written in a test, changed as by -D, and drawn by the rasterizer.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "base/errors.h"
#include "golden/difference.h"
#include "images/png.h"
#include "raster/rasterizer.h"
#include "scenes/scene.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace rc::test {

using Overrides = std::vector<std::string>;

inline Overrides operator+(Overrides first, const Overrides& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline Image picture(const Scene& scene, int index = 0) {
  const Frame frame = scene.frame(index);
  return to_picture(render(*raster::make_backend(), frame), frame);
}

inline std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

// A scene's text, in a folder of its own.
struct SceneFile : ScratchFolder {
  std::string text;

  explicit SceneFile(std::string_view json) : text(json) {}

  Scene load(const Overrides& overrides = {}) const {
    return parse_scene(text, {.input = path() / "scene.json", .overrides = overrides});
  }
  Scene load_with(SceneRequest request) const {
    request.input = path() / "scene.json";
    return parse_scene(text, request);
  }
  Image draw(const Overrides& overrides = {}) const { return picture(load(overrides)); }
  Draw first_draw(const Overrides& overrides = {}) const {
    return load(overrides).frame(0).draw(0);
  }
  std::string error(const Overrides& overrides = {}) const {
    return refusal([&] { load(overrides); });
  }

  void write_image(const std::string& name, ivec2 size,
                   const std::function<Rgba8(int x, int y)>& color_at,
                   PngChannels channels = PngChannels::rgb) const {
    Image image(size);
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) image.at(x, y) = color_at(x, y);
    }
    write(name, encode_png(image, channels));
  }
};

inline constexpr std::string_view plain_cube =
    R"({"image": {"size": [64, 48]}, "objects": [{"mesh": "cube"}]})";

// Pixel (x, y) shows the point (x - 31.5, 31.5 - y) / 32 of a plane that fills the picture.
inline constexpr std::string_view flat_card = R"({
  "image": {"size": [64, 64]},
  "camera": {"position": [0, 0, 5], "ortho": 2, "near": 1, "far": 10},
  "objects": [{"mesh": "plane"}]})";

inline Difference difference(const Image& a, const Image& b, int tolerance = 0) {
  REQUIRE(a.size() == b.size());
  return measure_difference(a, b, pixel_errors(a, b), tolerance);
}

// Between two vectors or colours, in the channel in which they differ most.
template <class A, class B>
double gap(const A& a, const B& b) {
  double largest = 0;
  for (int i = 0; i < A::length(); ++i) {
    const double error = std::abs(static_cast<double>(a[i]) - static_cast<double>(b[i]));
    largest = error <= largest ? largest : std::isnan(error) ? HUGE_VAL : error;
  }
  return largest;
}

template <class Predicate>
int count_pixels(const Image& image, Predicate is_counted) {
  return static_cast<int>(std::ranges::count_if(image.pixels, is_counted));
}

// Around all that is not black: left, top, and one past right and bottom.
inline glm::ivec4 drawn_box(const Image& image) {
  ivec2 first = image.size();
  ivec2 end(0);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y) == Rgba8(0, 0, 0, 255)) continue;
      first = glm::min(first, ivec2(x, y));
      end = glm::max(end, ivec2(x, y) + 1);
    }
  }
  return {first, end};
}

inline std::vector<vec3> values_of(const Draw& draw, int number) {
  std::vector<vec3> values(draw.primitives->vertex_count);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = draw.primitives->attributes[number][i];
  return values;
}

// How far the vertices reach in any frame, where the view runs from -1 to 1 along each axis.
inline vec3 reach_in_view(const Scene& scene) {
  vec3 reach(0);
  for (int i = 0; i < scene.frame_count(); ++i) {
    const Frame frame = scene.frame(i);
    for (const Draw& draw : frame.passes.back().draws) {
      for (const vec3& position : values_of(draw, attribute::position)) {
        const vec4 clip = draw.projection * draw.modelview * vec4(position, 1);
        reach = glm::max(reach, clip.w > 0 ? glm::abs(vec3(clip)) / clip.w : vec3(9));
      }
    }
  }
  return reach;
}

inline const FixedFunction& fixed_function(const Draw& draw) {
  return std::get<FixedFunction>(draw.state->shading);
}

}  // namespace rc::test
