#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/errors.h"
#include "base/text.h"
#include "cli/batch/progress.h"
#include "cli/batch/workers.h"
#include "cli/commands/commands.h"
#include "cli/commands/golden_folder.h"
#include "cli/output/console.h"
#include "cli/output/destinations.h"
#include "cli/scene_access.h"
#include "frame/picture.h"
#include "golden/report/reports.h"

namespace rc::cli {
namespace {

// Of a scene's frames that fail, so that a long animation doesn't swamp the report.
constexpr int illustrated_frames = 4;

void require_something_to_check(const CheckOptions& options) {
  if (options.update && !options.golden) {
    throw InputError("--update needs --golden DIR, the folder to write the goldens to");
  }
  if (!options.golden && !options.against) {
    throw InputError("check needs something to compare with: --golden DIR, --against gl, or both");
  }
  if (options.against == BackendName::raster ||
      (options.against && options.engine.backend != BackendName::raster)) {
    throw InputError(
        "--against compares the rasterizer with OpenGL; give it osmesa, egl or gl, and no -b");
  }
  if (options.json && options.junit == "-") {
    throw InputError("--junit - and --json both need standard output; give --junit a path");
  }
}

std::vector<SceneFile> apply_filters(std::vector<SceneFile> scenes,
                                     const std::vector<std::string>& globs) {
  for (const std::string& glob : globs) {
    if (std::ranges::any_of(scenes, [&](const auto& s) { return matches(s, glob); })) continue;
    throw InputError(
        fmt::format("--filter {} matches no scene; names look like {}, and * is any text",
                    shell_quote(glob), shell_quote(scenes[0].name)));
  }
  std::erase_if(scenes, [&](const SceneFile& scene) {
    return !globs.empty() &&
           std::ranges::none_of(globs, [&](const auto& glob) { return matches(scene, glob); });
  });
  return scenes;
}

// One scene's check, on the backends of one lane.
struct SceneCheck {
  const CheckOptions& options;
  const FileWriter& writer;
  const SceneFile& file;
  Backend& backend;
  Backend* witness;

  // Adds to `result` as it goes, so that the frames before an exception are kept.
  void run(SceneResult& result) const {
    const SceneRequest request{.input = file.path, .size = options.size};
    const Scene scene = load_scene(request);
    InputFiles inputs;
    inputs.add(request, scene);
    result.animated = scene.frame_count() > 1;
    result.warnings = scene.warnings();
    int illustrated = 0;
    for (const int index : scene.check_settings().frames) {
      const bool illustrate = options.report && illustrated < illustrated_frames;
      result.frames.push_back(
          check_frame(scene, index, inputs, illustrate ? KeepEvidence::yes : KeepEvidence::no));
      if (result.frames.back().status() != Status::passed) ++illustrated;
    }
  }

  FrameResult check_frame(const Scene& scene, int index, const InputFiles& inputs,
                          KeepEvidence keep) const {
    const Frame frame = scene.frame(index);
    Image framebuffer = render(backend, frame);
    FrameResult result{.frame = index, .size = frame.size};
    if (witness != nullptr) {
      const CheckSettings& settings = scene.check_settings();
      result.witness = check_witness(frame, backend, framebuffer, *witness,
                                     {settings.tolerance, settings.outliers}, keep);
    }
    const Image picture = to_picture(std::move(framebuffer), frame);
    result.blank = is_blank(picture, frame);
    if (!options.golden) return result;

    const auto path = golden_path(*options.golden, file.name,
                                  scene.frame_count() > 1 ? std::optional(index) : std::nullopt);
    const Provenance provenance = provenance_of(scene, index, backend);
    GoldenResult golden = check_golden(path, picture, provenance, keep);
    if (options.update && golden.state != GoldenState::equal && result.is_sound()) {
      inputs.protect_from(path);
      writer.write(path, encode_picture(picture, frame, to_png_text(provenance)));
      golden.written = true;
    }
    result.golden = std::move(golden);
    return result;
  }
};

struct CheckOutcome {
  CheckResults results;
  ExitCode code = ExitCode::done;
};

CheckOutcome check_scenes(const std::vector<SceneFile>& found, const CheckOptions& options,
                          const FileWriter& writer) {
  const std::vector<SceneFile> scenes = apply_filters(found, options.filters);
  const auto clashes = find_clashes(found);
  Backends backends(options.engine.backend, options.engine);
  std::optional<Backends> witnesses;
  if (options.against) witnesses.emplace(*options.against, options.engine);

  CheckResults results{std::vector<SceneResult>(scenes.size())};
  std::vector<ExitCode> codes(scenes.size());
  Progress progress(scenes.size(), "scenes", options.quiet);
  const int threads = thread_count(options.engine);
  run_in_lanes(threads, threads, scenes.size(), [&](int lane, std::size_t item) {
    const Stopwatch stopwatch;
    const SceneFile& file = scenes[item];
    SceneResult& result = results.scenes[item] = {.name = file.name, .file = file.path};
    try {
      if (options.golden && clashes.contains(file.path)) {
        throw InputError(fmt::format(
            "{} and {} would share a golden; rename one, or check a folder above them both",
            result.file, clashes.at(file.path).string()));
      }
      Backend* witness = witnesses ? &(*witnesses)[lane] : nullptr;
      SceneCheck{options, writer, file, backends[lane], witness}.run(result);
      if (result.status() == Status::failed) codes[item] = ExitCode::different;
    } catch (...) {
      const Failure failure = current_failure();
      codes[item] = failure.code;
      result.error = failure.message;
    }
    result.seconds = stopwatch.seconds();
    progress.advance();
  });
  if (options.golden) results.orphans = find_orphans(*options.golden, found, results.scenes);
  return {std::move(results), std::ranges::max(codes)};
}

void write_reports(const CheckResults& results, const CheckOptions& options,
                   const FileWriter& writer) {
  if (options.json) {
    print_output(json_report(results));
  } else if (options.junit != "-") {
    const bool color = is_interactive(stdout) && std::getenv("NO_COLOR") == nullptr;
    print_output(text_report(results, {.color = color, .brief = options.quiet}));
  }
  if (options.junit) writer.write(*options.junit, junit_report(results));
  if (!options.report) return;
  const std::filesystem::path page = *options.report / "index.html";
  writer.write(page, html_report(results));
  if (!options.quiet) print_message(fmt::format("The report is in {}\n", page.string()));
}

}  // namespace

ExitCode run(const CheckOptions& options, const FileWriter& writer) {
  require_something_to_check(options);
  const std::vector<SceneFile> found = find_scenes(options.inputs);
  if (options.junit) {
    InputFiles inputs;
    for (const SceneFile& scene : found) inputs.add(scene.path);
    inputs.protect_from(*options.junit);
  }
  const CheckOutcome outcome = check_scenes(found, options, writer);
  write_reports(outcome.results, options, writer);
  return outcome.code;
}

}  // namespace rc::cli
