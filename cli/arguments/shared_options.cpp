#include "cli/arguments/shared_options.h"

#include "base/limits.h"
#include "cli/arguments/option_kinds.h"

namespace rc::cli {

std::vector<Option> main_picture_options(SceneRequest& scene) {
  return {
      valued("--size", "WxH", scene.size, parse_size, "In place of the scene's size"),
      valued("--samples", "N", scene.samples, parse_samples, "Antialias: 1, 4, 9 or 16 a pixel"),
      valued("--turntable", "N", scene.turntable, integer_in(1, limits::frames),
             "Turn the objects once in N frames"),
      valued("-t,--technique", "NAME", scene.technique, verbatim,
             "Pick a built-in scene, or INPUT's technique"),
  };
}

std::vector<OptionGroup> further_picture_options(SceneRequest& scene) {
  return {
      {"Look",
       {
           repeated("-D,--set", "PATH=VALUE", scene.overrides, "Set any scene value; repeatable"),
       }},
  };
}

OptionGroup engine_options(Engine& engine) {
  constexpr int most_jobs = 1024;
  return {"How it is drawn",
          {
              valued("-b,--backend", "NAME", engine.backend, parse_backend,
                     "raster (default), osmesa, egl or gl"),
              valued("-j,--jobs", "N", engine.jobs, integer_in(1, most_jobs),
                     "Threads (default: all usable cores)"),
              valued("--simd", "NAME", engine.simd, parse_simd,
                     "A target that `info` lists (default: the best)"),
          }};
}

}  // namespace rc::cli
