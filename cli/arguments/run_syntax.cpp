// The options of `run`, and where they end.
#include <climits>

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

double parse_frame_rate(std::string_view text) {
  const double rate = parse_positive(text);
  if (rate >= 0.001 && rate <= 1e6) return rate;
  throw InputError("expected frames a second from 0.001 to 1000000, such as 60");
}

}  // namespace

Syntax run_syntax(RunOptions& options) {
  const OptionGroup examples{
      "Examples", {}, R"sh(  MUJOCO_GL=osmesa render-cube run -- python train.py
  render-cube run --capture 'new/###.png' --input keys.txt -- ./game
  render-cube run --frames 40 --explain 320,200 -- ./game
  eval "$(render-cube run --print-env)"
)sh"};
  const OptionGroup frames{
      "Frames",
      {
          valued("--capture", "PATH", options.capture, parse_path,
                 "Save each frame as a PNG; ### is its number"),
          valued("--frames", "LIST", options.frames, verbatim,
                 "Only these, such as 0..59:2; then stop the program"),
          valued("--window", "N", options.window, integer_in(0, INT_MAX),
                 "Only this window's, from 0 in the order that they draw"),
          valued("--input", "FILE", options.input, parse_path,
                 "Events by frame, in lines such as: 30 key space"),
          valued("--timeout", "SECONDS", options.timeout, parse_positive,
                 "Stop if no frame ends for so long (60 with --frames)"),
          flag("--clean", options.clean, "Delete the frames that another capture left"),
          valued("--explain", "X,Y", options.explain, parse_pixel,
                 "Show the calls that drew this pixel of the one frame"),
          flag("--json", options.json, "Explain as JSON; the program's output goes to stderr"),
      }};
  const OptionGroup time{
      "Time and randomness, under --capture or --explain",
      {
          valued("--fps", "N", options.fps, parse_frame_rate,
                 "Clocks move 1/N s with each frame (60)"),
          valued("--seed", "N", options.seed, integer_in(0, INT_MAX),
                 "Another sequence of random numbers (0)"),
          flag("--real-time", options.real_time, "Keep the real clocks and random numbers"),
      }};
  const OptionGroup driver{
      "Driver",
      {
          flag("--gl-errors", options.gl_errors, "Print each GL error; exit with 1 after any"),
          valued("--claim-version", "X.Y", options.claimed_version, parse_claimed_version,
                 "Grant a later OpenGL than 3.3, without its features"),
          jobs_option(options.threads),
          simd_option(options.simd),
          flag("--print-env", options.print_env, "Print the settings for a shell; run nothing"),
          help_flag(),
      }};
  return {"run [options] -- PROGRAM [ARGUMENT...]",
          "Runs an OpenGL 3.3 or ES 3.0 program with the rasterizer as its driver.",
          {examples, frames, time, driver}};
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
