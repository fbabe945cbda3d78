#include "cli/arguments/shared_options.h"

#include <fmt/format.h>

#include <limits>

#include "base/errors.h"
#include "base/limits.h"
#include "cli/arguments/option_kinds.h"
#include "raster/rasterizer.h"

namespace rc::cli {
namespace {

glm::dvec2 parse_elevations(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma != std::string_view::npos) {
    const glm::dvec2 range(parse_number(text.substr(0, comma)),
                           parse_number(text.substr(comma + 1)));
    if (-90 <= range.x && range.x <= range.y && range.y <= 90) return range;
  }
  throw InputError(fmt::format(
      "\"{}\" is not a low and a high elevation, from -90 to 90; write it like 10,60", text));
}

}  // namespace

std::vector<Option> main_picture_options(SceneRequest& scene) {
  return {
      valued("--size", "WxH", scene.size, parse_size,
             "In pixels (default: the scene's, or 640x480)"),
      flag("--studio", scene.studio, "A catalogue look: soft light and shadow, no backdrop"),
      valued("--view", "AZ,EL", scene.view, parse_view, "Look from this azimuth and elevation"),
      valued("--turntable", "N", scene.turntable, integer_in(1, limits::frames),
             "Turn the objects once in N frames"),
  };
}

std::vector<OptionGroup> further_picture_options(SceneRequest& scene) {
  const OptionGroup look{
      "Look",
      {
          one_of(technique_names(), valued("-t,--technique", "NAME", scene.technique, verbatim,
                                           "Pick a built-in scene, or INPUT's technique")),
          one_of({"transparent", "white", "black"},
                 valued("--background", "COLOR", scene.background, verbatim,
                        "Such as '#ffffff', or transparent")),
          valued("--environment", "FILE", scene.environment, parse_path,
                 "Light pbr surfaces with an .hdr panorama"),
          flag("--edges", scene.edges, "Draw borders and creases"),
          one_of({"x", "y", "z"},
                 valued("--up", "AXIS", scene.up, verbatim, "z stands a z-up model upright")),
          flag("--normalize", scene.normalize, "Centre the model, and make its longest side 1"),
          repeated("--only", "GLOB", scene.only, "Draw only parts or nodes so named; repeatable"),
          repeated("--hide", "GLOB", scene.hide, "Leave out parts or nodes so named; repeatable"),
          valued("--variant", "NAME", scene.variant, verbatim,
                 "Use one of the model's sets of materials"),
          one_of({"1", "4"}, valued("--msaa", "N", scene.msaa, parse_msaa,
                                    "Antialias edges: 1 or 4 samples a pixel")),
          one_of({"1", "4", "9", "16"},
                 valued("--samples", "N", scene.samples, parse_samples,
                        "Antialias everything: 1, 4, 9 or 16 samples a pixel")),
          repeated("-D,--set", "PATH=VALUE", scene.overrides, "Set any scene value; repeatable"),
      }};
  const OptionGroup motion{
      "Motion and cameras",
      {
          valued("--animation", "NAME", scene.animation, verbatim,
                 "Play the model's own clip, by name or index"),
          valued("--duration", "SECONDS", scene.duration, parse_positive,
                 "Make that many seconds of frames"),
          valued("--time", "SECONDS", scene.time, parse_number,
                 "Start shaders, and hold a clip, at this time"),
          valued("--fps", "N", scene.fps, parse_positive, "Frames a second (default 30)"),
          valued("--views", "N", scene.views, integer_in(1, limits::frames),
                 "N frames from cameras all around the objects"),
          valued("--seed", "N", scene.seed, integer_in(0, std::numeric_limits<int>::max()),
                 "Place the cameras of --views at random, by this seed"),
          valued("--elevations", "LOW,HIGH", scene.elevations, parse_elevations,
                 "Keep --views between these degrees"),
          valued("--distance", "D", scene.distance, parse_positive,
                 "Put the camera this far from its target"),
          valued("--cameras", "FILE", scene.cameras, parse_path,
                 "A frame for each camera of a transforms.json"),
      }};
  const OptionGroup shaders{
      "Shaders",
      {
          repeated("--shader", "FILE", scene.shaders, "Draw with this .vert or .frag; repeatable"),
          repeated("--uniform", "NAME=VALUE", scene.uniforms,
                   "Numbers, a colour or an image; repeatable"),
      }};
  return {look, shaders, motion, asset_options(scene.asset_rules)};
}

OptionGroup asset_options(AssetRules& rules) {
  return {"Other people's models",
          {
              flag("--allow-missing", rules.allow_missing, "Only warn of a missing texture"),
              valued("--confine", "DIR", rules.confine, parse_folder,
                     "Let models read DIR, and nothing outside it"),
          }};
}

Option jobs_option(std::optional<int>& threads) {
  constexpr int most_threads = 1024;
  return valued("-j,--jobs", "N", threads, integer_in(1, most_threads),
                "Threads (default: all usable cores)");
}

Option simd_option(std::string& target) {
  return one_of(raster::simd_targets(), valued("--simd", "NAME", target, parse_simd,
                                               "A target that `info` lists (default: the best)"));
}

OptionGroup engine_options(Engine& engine) {
  return {"How it is drawn",
          {
              one_of(names_of<BackendName>(),
                     valued("-b,--backend", "NAME", engine.backend, parse_backend,
                            "raster (default), osmesa, egl or gl")),
              jobs_option(engine.threads),
              simd_option(engine.simd),
          }};
}

}  // namespace rc::cli
