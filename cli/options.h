// What the command line asked for.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/enum.h"
#include "cli/run/run_options.h"
#include "models/assets.h"
#include "scenes/scene.h"

namespace rc::cli {

RC_ENUM(BackendName, raster, osmesa, egl, gl)

// How pictures are drawn.
struct Engine {
  BackendName backend = BackendName::raster;
  std::string simd;  // empty for the best
  std::optional<int> threads;
};

struct Shard {
  int index = 0;
  int count = 1;
};

struct Sweep {
  std::string path;
  std::vector<std::string> values;  // as they were typed
};

struct Encoding {
  int quality = 92;           // of JPEG and WebP
  double depth_scale = 1000;  // levels of a PNG to a unit of depth
};

struct RenderOptions {
  std::vector<std::string> inputs;
  SceneRequest scene;  // for every input
  std::vector<Sweep> sweeps;
  std::optional<std::string> frames;
  Engine engine;
  std::filesystem::path output = "out.png";
  std::optional<std::filesystem::path> depth;
  std::optional<std::filesystem::path> normals;
  std::optional<std::filesystem::path> ids;
  std::optional<std::filesystem::path> save_cameras;
  std::optional<std::filesystem::path> dump_passes;
  bool sheet = false;
  std::optional<int> columns;  // of the sheet
  Encoding encoding;
  Shard shard;
  bool resume = false;
  bool clean = false;
  bool print_scene = false;
  bool no_output = false;
  bool quiet = false;
};

// What compare and check share.
struct ReportOptions {
  std::vector<std::string> arguments;  // the whole command line, less the program
  std::optional<std::filesystem::path> report;
  std::optional<std::filesystem::path> junit;
  bool update = false;
  bool json = false;
  bool quiet = false;
};

struct CompareOptions : ReportOptions {
  std::filesystem::path expected;
  std::filesystem::path actual;
  int tolerance = 0;
  int outliers = 0;
  bool visible = false;
  std::optional<std::filesystem::path> diff;
};

struct CheckOptions : ReportOptions {
  std::vector<std::string> inputs;
  std::vector<std::string> filters;
  SceneRequest scene;                          // for every input
  std::vector<std::string> picture_arguments;  // the options that set `scene`
  Engine engine;
  std::optional<std::filesystem::path> golden;
  std::optional<BackendName> against;
};

struct ExplainOptions {
  SceneRequest scene;
  std::optional<std::string> frames;
  Engine engine;
  ivec2 pixel{0};
  bool json = false;
};

struct ValidateOptions {
  std::vector<std::string> inputs;
  SceneRequest scene;  // for every input
  bool quiet = false;
};

struct InfoOptions {
  std::optional<std::filesystem::path> model;
  AssetRules assets;
  bool json = false;
};

// The answer to --help or --version.
struct Notice {
  std::string text;
};

using Command = std::variant<RenderOptions, CompareOptions, CheckOptions, ExplainOptions,
                             ValidateOptions, InfoOptions, RunOptions, Notice>;

// `arguments` leaves out the program's name. Throws InputError.
Command parse_command_line(std::vector<std::string> arguments);

}  // namespace rc::cli
