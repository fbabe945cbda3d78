// Any text is either refused with an InputError or drawn, alike on the best and the plainest SIMD
// target. An input is a scene, and then any number of -D options, each after a form feed.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/errors.h"
#include "raster/rasterizer.h"
#include "scenes/document/request.h"

namespace rc {
namespace {

// Sound, but too slow to be worth a run. Sizes past the limits are kept: they must be refused.
bool is_laborious(const Json& value) {
  const auto is_large = [](const Json& side) { return side > 200 && side <= 25'000'000; };
  for (const char* key : {"size", "segments"}) {
    if (value.contains(key) && std::any_of(value[key].begin(), value[key].end(), is_large)) {
      return true;
    }
  }
  return value.is_structured() && std::any_of(value.begin(), value.end(), is_laborious);
}

void draw_on_two_targets(const Frame& frame) {
  const auto best = raster::make_backend();
  const auto plainest = raster::make_backend(raster::simd_targets().back());
  if (render(*best, frame) != render(*plainest, frame)) {
    throw std::logic_error("the SIMD targets disagree");
  }
}

void load_and_draw(std::string_view text) {
  SceneRequest request{.input = RENDER_CUBE_SOURCE "/scenes/examples/images/fuzz.json",
                       .size = ivec2(21, 14)};
  for (auto at = text.rfind('\f'); at != std::string_view::npos; at = text.rfind('\f')) {
    request.overrides.emplace_back(text.substr(at + 1));
    text = text.substr(0, at);
  }
  if (is_laborious(parse_json(open_document(text, request)->text()))) return;
  const Scene scene = parse_scene(text, request);
  draw_on_two_targets(scene.frame(scene.frame_count() / 2));
}

}  // namespace
}  // namespace rc

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  // With no way to spell a folder, a scene can read only the examples' images.
  if (text.find_first_of("/\\") != std::string_view::npos) return 0;
  try {
    rc::load_and_draw(text);
  } catch (const rc::InputError&) {
    return 0;
  }
  return 0;
}
