// The options of `run`, and where they end.
#include "base/errors.h"
#include "cli/arguments/option_kinds.h"
#include "cli/arguments/shared_options.h"
#include "cli/arguments/syntax.h"

namespace rc::cli {
namespace {

std::string parse_claimed_version(std::string_view text) {
  if (text == "3.3" || (text.size() == 3 && text >= "4.0" && text <= "4.6")) return verbatim(text);
  throw InputError("expected a version of OpenGL from 3.3 to 4.6, such as 4.1");
}

}  // namespace

Syntax run_syntax(RunOptions& options) {
  const OptionGroup examples{
      "Examples", {}, R"sh(  MUJOCO_GL=osmesa render-cube run -- python train.py
  xvfb-run render-cube run --capture 'new/###.png' --frames 0..9 -- ./game
  eval "$(render-cube run --print-env)"
)sh"};
  const OptionGroup own{
      "Options",
      {
          valued("--capture", "PATH", options.capture, parse_path,
                 "Save each frame as a PNG; ### is its number"),
          valued("--frames", "LIST", options.frames, verbatim,
                 "Only these, such as 0..59:2; then stop the program"),
          flag("--clean", options.clean, "Delete the frames that another capture left"),
          valued("--claim-version", "X.Y", options.claimed_version, parse_claimed_version,
                 "Grant a later OpenGL than 3.3, without its features"),
          jobs_option(options.threads),
          simd_option(options.simd),
          flag("--print-env", options.print_env, "Print the settings for a shell; run nothing"),
          help_flag(),
      }};
  return {"run [options] -- PROGRAM [ARGUMENT...]",
          "Runs an OpenGL 3.3 or ES 3.0 program with the rasterizer as its driver.",
          {examples, own}};
}

void take_program(std::vector<std::string>& arguments, RunOptions& options) {
  const Syntax syntax = run_syntax(options);
  auto end = arguments.begin();
  while (end != arguments.end() && end->starts_with('-') && *end != "--") {
    end += syntax.takes_value(*end) && end + 1 != arguments.end() ? 2 : 1;
  }
  options.program.assign(end != arguments.end() && *end == "--" ? end + 1 : end, arguments.end());
  arguments.erase(end, arguments.end());
}

}  // namespace rc::cli
