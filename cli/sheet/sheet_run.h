#pragma once

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/batch/job.h"
#include "cli/sheet/sheet.h"
#include "images/provenance.h"

namespace rc::cli {

// Renders the jobs of a run into the cells of one sheet, and writes it.
class SheetRun {
 public:
  // Throws for an output that is no picture, and for a sheet that is already known to be too large.
  SheetRun(std::span<const SceneFile> inputs, std::span<const Job> jobs, JobContext& context);

  // In place of run_job(). Once a job has failed there will be no sheet, so the others are only
  // loaded, to find what else is wrong.
  JobResult add(const Job& job);

  // For when all have been added. Returns a summary.
  std::string finish();

 private:
  void draw(const Job& job, const Scene& scene, std::span<const int> frames,
            MemoryBudget::Reservation& memory);
  std::vector<std::string> label_of(const Job& job, int frame, std::size_t frame_count) const;
  void make_room(std::size_t more_pictures, ivec2 size, std::size_t label_lines);
  std::optional<std::size_t> last_axis() const;
  void write(Sheet sheet) const;

  std::span<const Job> jobs_;
  JobContext& context_;
  const RenderOptions& options_;
  std::optional<Output> output_;  // none under --no-output
  std::map<std::filesystem::path, std::string> input_labels_;
  std::size_t frames_foreseen_ = 1;  // of each job, before it is loaded
  Lettering lettering_;
  std::vector<std::vector<Cell>> cells_;  // of each job

  std::mutex mutex_;
  GridContent content_;
  AssetHashes assets_;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace rc::cli
