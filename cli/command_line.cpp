#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <climits>

#include "base/errors.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "cli/help.h"
#include "cli/option_values.h"
#include "cli/options.h"

namespace rc::cli {
namespace {

constexpr int most_jobs = 1024;

auto integer_in(int least, int most) {
  return [=](std::string_view text) { return parse_integer(text, least, most); };
}

std::string verbatim(std::string_view text) { return std::string(text); }

template <class Target, class Parse>
CLI::Option* add_value(CLI::App& app, const std::string& names, const char* placeholder,
                       Target& target, Parse parse, const char* help) {
  const auto store = [&target, parse, names](const std::string& text) {
    try {
      target = parse(text);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", names.substr(names.find(',') + 1), error.what()));
    }
  };
  return app.add_option_function<std::string>(names, store, help)->option_text(placeholder);
}

void add_repeatable(CLI::App& app, const char* names, const char* placeholder,
                    std::vector<std::string>& target, const char* help) {
  // One value each time, or it would swallow an INPUT that follows.
  app.add_option(names, target, help)->allow_extra_args(false)->option_text(placeholder);
}

void add_scene_list(CLI::App& app, std::vector<std::string>& inputs) {
  app.add_option("SCENE_OR_FOLDER", inputs, "Scenes, models, or folders to search for scenes")
      ->required()
      ->option_text("...");
}

void add_picture_options(CLI::App& app, SceneRequest& scene, std::optional<std::string>& frames) {
  add_value(app, "INPUT", " ", scene.input, parse_path,
            "A scene (.json) or a model (OBJ, glTF, GLB, PLY, STL)");
  add_value(app, "-t,--technique", "NAME", scene.technique, verbatim,
            "Pick a built-in scene, or INPUT's technique");
  add_value(app, "--size", "WxH", scene.size, parse_size, "Override the scene's size");
  add_value(app, "--samples", "N", scene.samples, parse_samples, "Samples a pixel: 1, 4, 9 or 16");
  add_value(app, "--frames", "LIST", frames, verbatim, "Such as 7, 0..59, 0..59:2 or 1,5,9");
  add_value(app, "--turntable", "N", scene.turntable, integer_in(1, limits::frames),
            "Turn the objects once in N frames");
  add_repeatable(app, "-D,--set", "PATH=VALUE", scene.overrides,
                 "Override a scene value; repeatable");
}

void add_engine_options(CLI::App& app, Engine& engine) {
  add_value(app, "-b,--backend", "NAME", engine.backend, parse_backend,
            "raster (default), osmesa, egl or gl");
  add_value(app, "-j,--jobs", "N", engine.jobs, integer_in(1, most_jobs),
            "Threads (default: all usable cores)");
  add_value(app, "--simd", "NAME", engine.simd, parse_simd,
            "A target that `info` lists (default: the best)");
}

void add_json_flag(CLI::App& app, bool& json) {
  app.add_flag("--json", json, "Print the result as JSON");
}

void define(CLI::App& app, RenderOptions& options) {
  app.description("Renders a scene or a model to PNG, the same on every machine.");
  app.footer(help::render);
  app.set_version_flag("--version", "render-cube " RENDER_CUBE_VERSION, "Print the version");
  add_picture_options(app, options.scene, options.frames);
  add_value(app, "-o,--output", "PATH", options.output, parse_path,
            "Default out.png; # is the frame, - is stdout");
  add_value(app, "--shard", "I/N", options.shard, parse_shard,
            "Every Nth frame, from the Ith (counting from 0)");
  app.add_flag("--resume", options.resume, "Skip frames whose file is whole and up to date");
  app.add_flag("--print-scene", options.print_scene, "Print the scene in effect, and stop");
  app.add_flag("--no-output", options.no_output, "Render and write nothing; for timing");
  add_value(app, "--dump-passes", "DIR", options.dump_passes, parse_path,
            "Also save the picture after each draw");
  add_engine_options(app, options.engine);
  app.add_flag("-q,--quiet", options.quiet, "No progress and no summary");
}

void define(CLI::App& app, CompareOptions& options) {
  app.description("Compares two pictures, alpha included. Exits with 1 if they differ.");
  app.footer(help::compare);
  add_value(app, "A", " ", options.expected, parse_path, "The expected picture")->required();
  add_value(app, "B", " ", options.actual, parse_path, "The actual picture")->required();
  add_value(app, "--tolerance", "N", options.tolerance, integer_in(0, 255),
            "Levels that each channel may differ by (default 0)");
  add_value(app, "--outliers", "N", options.outliers, integer_in(0, INT_MAX),
            "Pixels allowed beyond the tolerance (default 0)");
  add_value(app, "--diff", "PATH", options.diff, parse_path, "Write a picture of the difference");
  add_json_flag(app, options.json);
  app.add_flag("-q,--quiet", options.quiet, "Print nothing if they match");
}

void define(CLI::App& app, CheckOptions& options) {
  app.description("Renders scenes and compares them with their goldens, or with OpenGL.");
  app.footer(help::check);
  add_scene_list(app, options.inputs);
  add_value(app, "--golden", "DIR", options.golden, parse_path,
            "Compare exactly with DIR/sub/name.png");
  app.add_flag("--update", options.update, "Write the goldens that are missing or differ");
  add_value(app, "--against", "BACKEND", options.against, parse_backend,
            "Compare the rasterizer with osmesa, egl or gl");
  add_repeatable(app, "--filter", "GLOB", options.filters,
                 "Only scenes whose name matches; repeatable");
  add_value(app, "--report", "DIR", options.report, parse_path, "Write DIR/index.html");
  add_value(app, "--junit", "PATH", options.junit, parse_path, "Write JUnit XML");
  add_json_flag(app, options.json);
  add_value(app, "--size", "WxH", options.size, parse_size, "Override every scene's size");
  add_engine_options(app, options.engine);
  app.add_flag("-q,--quiet", options.quiet, "No progress, passing scenes or summary");
}

void define(CLI::App& app, ExplainOptions& options) {
  app.description("Shows how the rasterizer gave one pixel its colour.");
  app.footer(help::explain);
  add_value(app, "--pixel", "X,Y", options.pixel, parse_pixel, "From 0,0 at the top left")
      ->required();
  add_picture_options(app, options.scene, options.frames);
  add_json_flag(app, options.json);
  add_engine_options(app, options.engine);
}

void define(CLI::App& app, ValidateOptions& options) {
  app.description("Loads scenes and checks every frame, without rendering.");
  app.footer(help::validate);
  add_scene_list(app, options.inputs);
  app.add_flag("-q,--quiet", options.quiet, "Print only errors and warnings");
}

void define(CLI::App& app, InfoOptions& options) {
  app.description("Lists the version, techniques, backends, SIMD targets and limits.");
  app.footer(help::info);
  add_json_flag(app, options.json);
}

struct CommandWord {
  std::string_view word;
  Command options;
};

std::array<CommandWord, 5> command_words() {
  return {{{"compare", CompareOptions()},
           {"check", CheckOptions()},
           {"explain", ExplainOptions()},
           {"validate", ValidateOptions()},
           {"info", InfoOptions()}}};
}

void define(CLI::App& /*app*/, Notice& /*notice*/) {}

void define_command(CLI::App& app, Command& command) {
  std::visit([&](auto& options) { define(app, options); }, command);
}

bool takes_value(Command command, const std::string& argument) {
  if (!argument.starts_with('-')) return false;
  CLI::App app;
  define_command(app, command);
  const CLI::Option* option = app.get_option_no_throw(argument);
  return option != nullptr && option->get_items_expected_min() > 0;
}

// Takes the command's word out of the arguments. It may stand anywhere, so that order never
// matters, but in `-o check` it is a value.
CommandWord take_command_word(std::vector<std::string>& arguments) {
  for (std::size_t i = 0; i < arguments.size() && arguments[i] != "--"; ++i) {
    for (const CommandWord& command : command_words()) {
      if (arguments[i] != command.word) continue;
      if (i > 0 && (takes_value(RenderOptions(), arguments[i - 1]) ||
                    takes_value(command.options, arguments[i - 1]))) {
        continue;
      }
      arguments.erase(arguments.begin() + i);
      return command;
    }
  }
  return {"", RenderOptions()};
}

// A bare word that names no file is more likely a slip than an INPUT.
void reject_stray_word(const std::string& word) {
  const bool is_bare = !word.starts_with('-') && word.find_first_of("./") == std::string::npos;
  std::error_code ignored;
  if (!is_bare || word.empty() || std::filesystem::exists(word, ignored)) return;
  const std::vector<std::string_view> techniques = technique_names();
  if (std::ranges::find(techniques, word) != techniques.end()) {
    throw InputError(fmt::format("{0}: no such file; for the technique, write -t {0}", word));
  }
  std::vector<std::string_view> words{"--help", "--version"};
  for (const CommandWord& command : command_words()) words.push_back(command.word);
  throw InputError(fmt::format(
      "{}: no such file or command; {}", word,
      word == "render" ? "rendering needs no command, so leave it out" : suggest(word, words)));
}

void reject_unknown_options(const CLI::App& app) {
  for (const std::string& extra : app.remaining()) {
    if (!extra.starts_with('-') || extra == "-" || extra == "--") continue;
    std::vector<std::string> names;
    for (const CLI::Option* option : app.get_options()) {
      if (option->nonpositional()) names.push_back(option->get_name());
    }
    const std::string name = extra.substr(0, extra.find('='));
    const std::vector<std::string_view> views(names.begin(), names.end());
    throw InputError(fmt::format("unknown option {}; {}", name, suggest(name, views)));
  }
}

void reject_extra_arguments(const CLI::App& app) {
  for (const std::string& extra : app.remaining()) {
    if (extra == "--") continue;
    throw InputError(
        fmt::format("\"{}\" is one argument too many; see {} --help", extra, app.get_name()));
  }
}

}  // namespace

Command parse_command_line(std::vector<std::string> arguments) {
  CommandWord chosen = take_command_word(arguments);
  if (chosen.word.empty() && !arguments.empty()) reject_stray_word(arguments[0]);
  CLI::App app("", fmt::format("render-cube{}{}", chosen.word.empty() ? "" : " ", chosen.word));
  app.allow_extras();
  define_command(app, chosen.options);
  std::ranges::reverse(arguments);  // CLI11 takes them from the back
  try {
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return Notice{app.help()};
  } catch (const CLI::CallForVersion&) {
    return Notice{app.version() + '\n'};
  } catch (const CLI::ParseError& error) {
    reject_unknown_options(app);
    throw InputError(fmt::format("{}; see {} --help", error.what(), app.get_name()));
  }
  reject_unknown_options(app);
  reject_extra_arguments(app);
  return chosen.options;
}

}  // namespace rc::cli
