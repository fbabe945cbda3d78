#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "cli/batch/backends.h"
#include "cli/batch/progress.h"
#include "cli/batch/workers.h"
#include "cli/commands/commands.h"
#include "cli/commands/golden_folder.h"
#include "cli/commands/reporting.h"
#include "cli/commands/scene_check.h"
#include "cli/inputs/named_files.h"
#include "cli/output/report_files.h"

namespace rc::cli {
namespace {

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

// `scenes` are words for a shell. The options that decide what is written are kept.
std::string update_command(const std::string& scenes, const std::filesystem::path& golden,
                           const CheckOptions& options) {
  std::string command = "render-cube check" + scenes + " --golden" + shell_path(golden) +
                        shell_words(options.picture_arguments);
  if (options.against) command += fmt::format(" --against {}", name_of(*options.against));
  if (options.engine.backend != BackendName::raster) {
    command += fmt::format(" -b {}", name_of(options.engine.backend));
  }
  return command + " --update";
}

SceneResult start_result(const SceneFile& file, const CheckOptions& options) {
  SceneResult result{.name = file.name, .file = file.path};
  result.explain_command =
      "render-cube explain" + shell_path(file.path) + shell_words(options.picture_arguments);
  if (options.golden) {
    // Unlike a filter, a scene's own path can stand for no other scene.
    const auto folder = golden_path(*options.golden, file.name, std::nullopt).parent_path();
    result.accept_command = update_command(shell_path(file.path), folder, options);
  }
  return result;
}

std::string describe_backend(const Backend& backend) {
  return backend.name() == "raster" ? backend.name()
                                    : fmt::format("{} ({})", backend.name(), backend.renderer());
}

RunDescription describe_check(const CheckOptions& options, CheckBackends backends) {
  RunDescription run{.kind = RunKind::check,
                     .command = "render-cube" + shell_words(options.arguments),
                     .backend = backends.drawing.name(),
                     .facts = {{"Backend", describe_backend(backends.drawing)}}};
  if (backends.witness != nullptr) {
    run.facts.emplace_back("Against", describe_backend(*backends.witness));
  }
  if (!options.golden) return run;
  run.facts.emplace_back("Goldens", options.golden->string());
  std::string scenes;
  for (const std::string& input : options.inputs) scenes += shell_path(input);
  for (const std::string& glob : options.filters) scenes += shell_words({"--filter", glob});
  run.accept_command = update_command(scenes, *options.golden, options);
  return run;
}

ExitCode check_scenes(const std::vector<SceneFile>& found, const CheckOptions& options,
                      const FileWriter& writer, CheckResults& results) {
  const std::vector<SceneFile> scenes = apply_filters(found, options.filters);
  const auto clashes = find_clashes(found);
  Backends backends(options.engine.backend, options.engine);
  std::optional<Backends> witnesses;
  if (options.against) {
    witnesses.emplace(*options.against, options.engine);
    require_independent((*witnesses)[0]);
  }
  const auto backends_of = [&](int worker) {
    return CheckBackends{backends[worker], witnesses ? &(*witnesses)[worker] : nullptr};
  };
  results.run = describe_check(options, backends_of(0));
  results.scenes.resize(scenes.size());

  SceneChecker checker(options, writer);
  std::vector<ExitCode> codes(scenes.size());
  Progress progress(scenes.size(), "scenes", options.quiet);
  const int threads = thread_count(options.engine);
  run_on_workers(threads, threads, scenes.size(), [&](int worker, std::size_t item) {
    const SceneFile& file = scenes[item];
    SceneResult& result = results.scenes[item] = start_result(file, options);
    codes[item] = attempt(result, [&] {
      if (options.golden && clashes.contains(file.path)) {
        throw InputError(fmt::format(
            "{} and {} would share a golden; rename one, or check a folder above them both",
            result.file, clashes.at(file.path).string()));
      }
      checker.check(file, backends_of(worker), result);
    });
    progress.advance();
  });
  checker.tidy_up();
  if (options.golden) {
    // The command that accepts one scene cannot know what else the goldens' folder serves.
    const bool accepts_one = options.update && found.size() == 1 && !found[0].folder;
    results.orphans = find_orphans(*options.golden, found, results.scenes,
                                   accepts_one ? OrphanScope::own : OrphanScope::all);
  }
  return std::ranges::max(codes);
}

}  // namespace

ExitCode run(const CheckOptions& options, const FileWriter& writer) {
  begin_reports(options.junit, options.report, writer);
  require_one_output(options);
  require_something_to_check(options);
  const std::vector<SceneFile> found = find_scenes(options.inputs, NamedModels::are_assets);
  protect_inputs(found, options.scene, writer.inputs());
  CheckResults results;
  const ExitCode code = check_scenes(found, options, writer, results);
  print_results(results, options);
  write_reports(results, options, writer);
  return code;
}

}  // namespace rc::cli
