// The options of a render. Its --help starts with one screen that is enough for a newcomer.
#include "base/limits.h"
#include "cli/arguments/option_kinds.h"
#include "cli/arguments/shared_options.h"
#include "cli/arguments/syntax.h"
#include "cli/inputs/sweep.h"

namespace rc::cli {
namespace {

constexpr std::string_view render_examples = R"(  render-cube model.glb --studio -o model.png
  render-cube models/ --studio --size 512x512 -o 'thumbs/{name}.jpg'
  render-cube model.glb --turntable 120 -o turntable.mp4
  render-cube model.glb --views 24 -o 'rgb/##.png' --depth 'depth/##.npy'
  render-cube waves.frag --duration 4 -o waves.mp4
)";

constexpr std::string_view other_commands =
    R"(  info [MODEL]            Describe a model, or this program
  check, compare          Regression test scenes, or pictures
  explain, validate       Trace one pixel, or check scenes without rendering
  run -- PROGRAM          Run an OpenGL program on the rasterizer
)";

constexpr std::string_view exit_codes = R"(
Exit codes: 0 done, 1 pictures differ, 2 bad usage, scene or asset,
3 cannot write the output, 4 backend not available.
)";

OptionGroup first_options(RenderOptions& options) {
  const std::vector<Option> files{
      repeated("INPUT", "", options.inputs, "Models, shaders (.frag), scenes (.json), or folders"),
      valued("-o,--output", "PATH", options.output, parse_path,
             "out.png, or .jpg, .webp, .mp4, .webm or .gif"),
      {"", "", "# is the frame's number, and {name} the input's name"},
  };
  return {"To begin with", joined<Option>({files, main_picture_options(options.scene)})};
}

OptionGroup output_options(RenderOptions& options) {
  return {"More outputs",
          {
              valued("--depth", "PATH", options.depth, parse_path,
                     "Distance along the camera's axis; .npy or .png"),
              valued("--normals", "PATH", options.normals, parse_path,
                     "Normals in world space; .npy or .png"),
              valued("--ids", "PATH", options.ids, parse_path,
                     "Each pixel's part, from 1; .npy or .png"),
              valued("--save-cameras", "FILE", options.save_cameras, parse_path,
                     "The frames' cameras, as NeRF's transforms.json"),
              valued("--depth-scale", "N", options.encoding.depth_scale, parse_positive,
                     "A depth PNG's levels to a unit (default 1000)"),
              valued("--quality", "N", options.encoding.quality, integer_in(1, 100),
                     "Of JPEG and WebP (default 92); WebP is lossless at 100"),
              valued("--dump-passes", "DIR", options.dump_passes, parse_path,
                     "Also save the picture after each draw"),
              flag("--print-scene", options.print_scene, "Print the scene in effect, and stop"),
              flag("--no-output", options.no_output, "Render and write nothing; for timing"),
          }};
}

OptionGroup comparison_options(RenderOptions& options) {
  const auto add_sweep = [&options](const std::string& text) {
    options.sweeps.push_back(parse_sweep(text));
  };
  return {"Side by side",
          {
              {"--sweep", "PATH=A,B,C", "A picture for each value, as -D sets it; repeatable",
               add_sweep, true},
              flag("--sheet", options.sheet, "All the pictures in one, on a grid, with labels"),
              valued("--columns", "N", options.columns, integer_in(1, limits::image_side),
                     "Pictures in a row of the sheet"),
          }};
}

OptionGroup batch_options(RenderOptions& options) {
  return {"Batches",
          {
              valued("--frames", "LIST", options.frames, verbatim,
                     "Such as 7, 0..59, 0..59:2 or 1,5,9"),
              flag("--resume", options.resume, "Skip what is whole and up to date"),
              flag("--clean", options.clean, "Delete the frames that a longer sequence left"),
              valued("--shard", "I/N", options.shard, parse_shard,
                     "Do the Ith of N shares of the work (counting from 0)"),
          }};
}

}  // namespace

Syntax render_syntax(RenderOptions& options) {
  const OptionGroup examples{"Examples", {}, render_examples};
  const OptionGroup commands{"Other commands, each with its own --help", {}, other_commands};
  const OptionGroup general{"General",
                            {flag("-q,--quiet", options.quiet, "No progress and no summary"),
                             help_flag(), version_flag()},
                            exit_codes};
  return {"[INPUT...] [options]", "Renders models, shaders and scenes, the same on every machine.",
          joined<OptionGroup>({{examples, first_options(options), commands},
                               further_picture_options(options.scene),
                               {comparison_options(options), output_options(options),
                                batch_options(options), engine_options(options.engine), general}})};
}

}  // namespace rc::cli
