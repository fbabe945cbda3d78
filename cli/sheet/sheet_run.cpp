#include "cli/sheet/sheet_run.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <set>
#include <utility>

#include "base/errors.h"
#include "base/limits.h"
#include "base/text.h"
#include "cli/batch/progress.h"
#include "cli/batch/workers.h"
#include "cli/inputs/scene_access.h"
#include "cli/output/console.h"
#include "cli/output/encoding.h"
#include "frame/picture.h"

namespace rc::cli {
namespace {

std::optional<Output> sheet_output(const RenderOptions& options,
                                   std::span<const SceneFile> inputs) {
  const OutputPlan plan = plan_outputs(options, inputs[0]);
  if (plan.outputs.empty()) return std::nullopt;
  const Output& output = plan.outputs[0];
  const std::string& typed = options.output.native();
  if (output.is_video()) {
    throw InputError(fmt::format(
        "-o {}: a sheet is one picture, not a video; end the name in .png, .jpg or .webp", typed));
  }
  const bool names_an_input = inputs.size() > 1 && expand_names(typed, "", "") != typed;
  if (output.path.has_frame_number() || names_an_input ||
      typed.find(values_placeholder) != std::string::npos) {
    throw InputError(fmt::format(
        "-o {}: a sheet holds all the pictures; leave out #, {{name}}, {{file}} and {{values}}",
        typed));
  }
  require_room_for(plan, std::vector{0});
  return output;
}

int longest_side(const std::optional<Output>& output) {
  constexpr int longest_in_webp = 16383;
  return output && output->format == FileFormat::webp ? longest_in_webp : limits::image_side;
}

// Its name, or if another has that, its name with its extension, or else its path.
std::map<std::filesystem::path, std::string> labels_of(std::span<const SceneFile> inputs) {
  std::map<std::string, int> names;
  std::map<std::string, int> files;
  for (const SceneFile& input : inputs) {
    ++names[input.name];
    ++files[input.file()];
  }
  std::map<std::filesystem::path, std::string> labels;
  for (const SceneFile& input : inputs) {
    labels[input.path] = names[input.name] == 1     ? input.name
                         : files[input.file()] == 1 ? input.file()
                                                    : input.path.string();
  }
  return labels;
}

void warn_of_missing_glyphs(const std::set<std::string>& characters) {
  if (characters.empty()) return;
  constexpr std::size_t most_named = 12;
  std::vector<std::string> named(characters.begin(), characters.end());
  if (named.size() > most_named) {
    named.resize(most_named);
    named.emplace_back("...");
  }
  print_warning(
      fmt::format("no font here has {}, so the labels show boxes; install one that does, such as "
                  "fonts-noto",
                  fmt::join(named, " ")));
}

}  // namespace

SheetRun::SheetRun(std::span<const SceneFile> inputs, std::span<const Job> jobs,
                   JobContext& context)
    : jobs_(jobs),
      context_(context),
      options_(context.options),
      output_(sheet_output(options_, inputs)),
      input_labels_(labels_of(inputs)),
      cells_(jobs.size()) {
  if (output_) context.writer.inputs().protect_from(output_->path.text());
  if (const auto frames = frames_chosen_by(options_)) frames_foreseen_ = frames->size();
  content_.pictures = jobs.size() * frames_foreseen_;
  if (options_.scene.size) make_room(0, *options_.scene.size, 1);
}

JobResult SheetRun::add(const Job& job) try {
  MemoryBudget::Reservation memory(context_.memory);
  const Scene scene = load_scene(watched_request(job, context_, memory));
  context_.warnings.print(scene.warnings());
  const std::vector<int> frames = chosen_frames(scene.frame_count(), options_.frames);
  if (has_failed_) return {};
  draw(job, scene, frames, memory);
  const std::string owner =
      input_labels_.size() > 1 ? input_labels_.at(job.input.path) + ": " : std::string();
  const std::lock_guard lock(mutex_);
  for (const auto& [name, hash] : scene.asset_hashes()) assets_[owner + name] = hash;
  return {.rendered = static_cast<int>(frames.size())};
} catch (...) {
  has_failed_ = true;
  throw;
}

void SheetRun::draw(const Job& job, const Scene& scene, std::span<const int> frames,
                    MemoryBudget::Reservation& memory) {
  const Frame first = scene.frame(frames[0]);
  make_room(frames.size() - std::min(frames.size(), frames_foreseen_), first.size, 1);
  memory.add_frame(first);
  std::vector<Cell>& cells = cells_[&job - jobs_.data()];
  cells.resize(frames.size());
  std::atomic<int> blank = 0;
  {
    Progress progress(frames.size(), "frames", options_.quiet || context_.is_one_of_many);
    const int workers = frames_in_flight(first, thread_count(options_.engine));
    run_on_idle_workers(workers, frames.size(), [&](int /*worker*/, std::size_t i) {
      const Frame frame = i == 0 ? first : scene.frame(frames[i]);
      std::vector<std::string> label = label_of(job, frames[i], frames.size());
      make_room(0, frame.size, label.size());
      Renderers::Loan renderer(context_.renderers);
      const Image& colors = renderer.draw(frame).color;
      if (is_blank(colors, frame)) ++blank;
      cells[i] = {frame.is_opaque() ? to_picture(colors, frame) : colors, frame.clear_color(),
                  std::move(label), scene.hash(), frames[i]};
      progress.advance();
    });
  }
  if (blank == 0) return;
  print_warning(fmt::format("{}: nothing was drawn in {}: only the background shows", job.name(),
                            counted(blank, "picture")));
}

// What sets a picture apart from the others.
std::vector<std::string> SheetRun::label_of(const Job& job, int frame,
                                            std::size_t frame_count) const {
  std::vector<std::string> label = job.values.labels;
  if (frame_count > 1 || frame > 0) label.push_back(fmt::format("frame {}", frame));
  if (input_labels_.size() > 1 || label.empty())
    label.insert(label.begin(), input_labels_.at(job.input.path));
  return label;
}

// Before any picture is drawn, so that the cells never take more memory than the largest sheet.
void SheetRun::make_room(std::size_t more_pictures, ivec2 size, std::size_t label_lines) {
  const std::lock_guard lock(mutex_);
  content_.pictures += more_pictures;
  content_.largest = glm::max(content_.largest, size);
  content_.label_lines = std::max(content_.label_lines, static_cast<int>(label_lines));
  Grid::require_room(content_, longest_side(output_), options_.columns);
}

// Pictures differ in their input, in each sweep's value and in their frame. If they differ in more
// than one of these, the last makes the columns.
std::optional<std::size_t> SheetRun::last_axis() const {
  const std::size_t frames = cells_[0].size();
  if (std::ranges::any_of(cells_, [&](const auto& cells) { return cells.size() != frames; }))
    return std::nullopt;
  std::size_t length = 1;
  for (const Sweep& sweep : options_.sweeps) {
    if (sweep.values.size() > 1) length = sweep.values.size();
  }
  if (frames > 1) length = frames;
  return length > 1 && length < jobs_.size() * frames ? std::optional(length) : std::nullopt;
}

std::string SheetRun::finish() {
  const std::optional<std::size_t> group = last_axis();
  std::vector<Cell> all;
  for (std::vector<Cell>& cells : cells_) std::ranges::move(cells, std::back_inserter(all));
  content_.pictures = all.size();
  const Grid grid(content_, longest_side(output_), options_.columns, group);
  Sheet sheet = compose_sheet(std::move(all), grid, lettering_);
  warn_of_missing_glyphs(lettering_.missing());
  if (output_) write(std::move(sheet));
  const std::string target = !output_                 ? ""
                             : options_.output == "-" ? " to standard output"
                                                      : " to " + output_->path.text().string();
  return fmt::format("{} a sheet of {} in {}{} ({}x{}, {})", output_ ? "Wrote" : "Rendered",
                     counted(static_cast<std::int64_t>(content_.pictures), "picture"),
                     counted(grid.columns(), "column"), target, grid.size().x, grid.size().y,
                     context_.renderers.backend().name());
}

void SheetRun::write(Sheet sheet) const {
  const Backend& backend = context_.renderers.backend();
  Record record = to_png_text({.scene = content_hash(sheet.cells),
                               .assets = assets_,
                               .backend = backend.name(),
                               .renderer = backend.renderer(),
                               .values = record_values(sheet.values)});
  record[content_key] = "sheet";
  record[cells_key] = sheet.cells;
  context_.writer.write(output_->path.text(),
                        encode_colors(std::move(sheet.picture), sheet.is_opaque, output_->format,
                                      options_.encoding, record));
}

}  // namespace rc::cli
