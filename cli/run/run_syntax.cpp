#include "cli/run/run_syntax.h"

#include <algorithm>

#include "cli/arguments/option_kinds.h"

namespace rc::cli {

Syntax run_syntax(RunOptions& options) {
  constexpr int most_threads = 1024;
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
          valued("-j,--jobs", "N", options.threads, integer_in(1, most_threads),
                 "Threads (default: all usable cores)"),
          valued("--simd", "NAME", options.simd, parse_simd,
                 "A target that `info` lists (default: the best)"),
          flag("--print-env", options.print_env, "Print the settings for a shell; run nothing"),
          help_flag(),
      }};
  return {"run [options] -- PROGRAM [ARGUMENT...]",
          "Runs an OpenGL 1.5 program with the rasterizer as its OSMesa, EGL and GLX.",
          {examples, own}};
}

void take_program(std::vector<std::string>& arguments, RunOptions& options) {
  const Syntax syntax = run_syntax(options);
  const auto is_followed_by_value = [&](std::string_view word) {
    return std::ranges::any_of(syntax.groups.back().options, [&](const Option& option) {
      const std::string_view short_name = option.names.substr(0, option.names.find(','));
      return !option.is_flag() && (word == short_name || word == option.long_name());
    });
  };
  auto end = arguments.begin();
  while (end != arguments.end() && end->starts_with('-') && *end != "--") {
    end += is_followed_by_value(*end) && end + 1 != arguments.end() ? 2 : 1;
  }
  options.program.assign(end != arguments.end() && *end == "--" ? end + 1 : end, arguments.end());
  arguments.erase(end, arguments.end());
}

}  // namespace rc::cli
