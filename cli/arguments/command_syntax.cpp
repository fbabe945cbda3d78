// Each command's options, in the order of its --help.
#include <climits>

#include "cli/arguments/option_kinds.h"
#include "cli/arguments/shared_options.h"
#include "cli/arguments/syntax.h"

namespace rc::cli {
namespace {

std::vector<OptionGroup> picture_options(SceneRequest& scene) {
  return joined<OptionGroup>(
      {{{"The picture", main_picture_options(scene)}}, further_picture_options(scene)});
}

// The same options, but each also adds itself to `words` as a command line would give it.
std::vector<OptionGroup> echoed_to(std::vector<std::string>& words,
                                   std::vector<OptionGroup> groups) {
  for (OptionGroup& group : groups) {
    for (Option& option : group.options) {
      option.store = [&words, plain = option](const std::string& value) {
        plain.store(value);
        words.emplace_back(plain.long_name());
        if (!plain.is_flag()) words.push_back(value);
      };
    }
  }
  return groups;
}

Option json_flag(bool& json) { return flag("--json", json, "Print the result as JSON"); }

Option scene_list(std::vector<std::string>& inputs) {
  return required(
      repeated("SCENE_OR_FOLDER", "", inputs, "Scenes, models, shaders, or folders of them"));
}

Option report_option(std::optional<std::filesystem::path>& folder) {
  return valued("--report", "DIR", folder, parse_path, "Write DIR/index.html");
}

Option junit_option(std::optional<std::filesystem::path>& path) {
  return valued("--junit", "PATH", path, parse_path, "Write JUnit XML");
}

Syntax describe(RenderOptions& options) { return render_syntax(options); }

Syntax describe(CompareOptions& options) {
  const OptionGroup examples{
      "Examples", {}, R"(  render-cube compare before.png after.png --diff diff.png
  render-cube compare raster.png gl.png --tolerance 2 --outliers 50 --json
  render-cube compare before/ after/ --report report --junit junit.xml
  render-cube compare golden/ new/ --update
)"};
  const OptionGroup own{
      "Options",
      {
          required(valued("A", "", options.expected, parse_path, "The expected picture or folder")),
          required(valued("B", "", options.actual, parse_path, "The actual picture or folder")),
          valued("--tolerance", "N", options.tolerance, integer_in(0, 255),
                 "Levels that each channel may differ by (default 0)"),
          valued("--outliers", "N", options.outliers, integer_in(0, INT_MAX),
                 "Pixels allowed beyond the tolerance (default 0)"),
          flag("--visible", options.visible, "Ignore the colour where alpha is 0 in both"),
          flag("--update", options.update, "Write or delete A's pictures that fail, to match B"),
          valued("--diff", "PATH", options.diff, parse_path,
                 "Picture the difference; for folders, in a folder"),
          report_option(options.report),
          junit_option(options.junit),
          json_flag(options.json),
          flag("-q,--quiet", options.quiet, "Print nothing if they match"),
          help_flag(),
      }};
  return {"compare A B [options]",
          "Compares two pictures, or two folders of them. Exits with 1 if they differ.",
          {examples, own}};
}

Syntax describe(CheckOptions& options) {
  const OptionGroup examples{"Examples", {}, R"(  render-cube check scenes --golden golden --update
  render-cube check scenes --golden golden --report report --junit junit.xml
  render-cube check scenes --against gl --filter 'mirror*'
)"};
  const OptionGroup own{
      "Options",
      {
          scene_list(options.inputs),
          valued("--golden", "DIR", options.golden, parse_path,
                 "Compare exactly with DIR/sub/name.png"),
          flag("--update", options.update, "Write the goldens that are missing or differ"),
          one_of({"osmesa", "egl", "gl"},
                 valued("--against", "BACKEND", options.against, parse_backend,
                        "Compare the rasterizer with osmesa, egl or gl")),
          repeated("--filter", "GLOB", options.filters,
                   "Only scenes whose name matches; repeatable"),
          report_option(options.report),
          junit_option(options.junit),
          json_flag(options.json),
          flag("-q,--quiet", options.quiet, "No progress, passing scenes or summary"),
          help_flag(),
      }};
  return {"check SCENE_OR_FOLDER... [options]",
          "Renders scenes and compares them with their goldens, or with OpenGL.",
          joined<OptionGroup>({{examples, own},
                               echoed_to(options.picture_arguments, picture_options(options.scene)),
                               {engine_options(options.engine)}})};
}

Syntax describe(ExplainOptions& options) {
  const OptionGroup examples{"Examples", {}, R"(  render-cube explain -t emboss --pixel 320,240
  render-cube explain scene.json --frames 7 --pixel 10,20 --json
)"};
  const OptionGroup own{
      "Options",
      {
          valued("INPUT", "", options.scene.input, parse_path,
                 "A scene (.json), a model or a shader"),
          required(
              valued("--pixel", "X,Y", options.pixel, parse_pixel, "From 0,0 at the top left")),
          valued("--frames", "N", options.frames, verbatim, "The frame (default 0)"),
          json_flag(options.json),
          help_flag(),
      }};
  return {"explain [INPUT] --pixel X,Y [options]",
          "Shows how the rasterizer gave one pixel its colour.",
          joined<OptionGroup>(
              {{examples, own}, picture_options(options.scene), {engine_options(options.engine)}})};
}

Syntax describe(ValidateOptions& options) {
  const OptionGroup example{"Example", {}, "  render-cube validate scenes model.glb\n"};
  const OptionGroup own{
      "Options",
      {scene_list(options.inputs),
       flag("-q,--quiet", options.quiet, "Print only errors and warnings"), help_flag()}};
  return {"validate SCENE_OR_FOLDER... [options]",
          "Loads scenes and checks every frame, without rendering.",
          joined<OptionGroup>({{example, own}, picture_options(options.scene)})};
}

Syntax describe(InfoOptions& options) {
  const OptionGroup examples{"Examples", {}, R"(  render-cube info
  render-cube info model.glb --json
)"};
  const OptionGroup own{"Options",
                        {valued("MODEL", "", options.model, parse_path,
                                "List its bounds, parts, cameras and animations"),
                         json_flag(options.json), help_flag()}};
  return {"info [MODEL] [options]",
          "Describes a model, or else this program's techniques, backends and limits.",
          {examples, own, asset_options(options.assets)}};
}

Syntax describe(RunOptions& options) { return run_syntax(options); }

Syntax describe(Notice& /*notice*/) { return {}; }

}  // namespace

Syntax syntax_of(Command& command) {
  return std::visit([](auto& options) { return describe(options); }, command);
}

}  // namespace rc::cli
