// Numbers the frames that a program draws, and saves those that were chosen.
#pragma once

#include <optional>
#include <vector>

#include "base/local_socket.h"
#include "base/math.h"
#include "cli/output/leftovers.h"
#include "cli/output/path_pattern.h"
#include "cli/run/run_options.h"

namespace rc::cli {

class FrameCapture {
 public:
  // Throws what is wrong with --capture and --frames.
  explicit FrameCapture(const RunOptions& options);
  ~FrameCapture() { leftovers_.remove(); }

  bool wants_frames() const { return pattern_ || !chosen_.empty(); }
  int frames_drawn() const { return frames_drawn_; }

  // The next that --frames chose.
  std::optional<int> missing_frame() const;
  bool is_complete() const { return !chosen_.empty() && !missing_frame(); }

  // Takes the frame that a driver offers, all but the last reply. Throws OutputError.
  void take(const LocalSocket& driver, ivec2 size);

  // Once every frame is there. Deletes those of another capture, or refuses them.
  void finish() const;

 private:
  std::vector<std::filesystem::path> stale_frames() const;

  bool cleans_ = false;
  std::optional<PathPattern> pattern_;
  std::vector<int> chosen_;  // empty for all
  int frames_drawn_ = 0;
  Leftovers leftovers_;
};

}  // namespace rc::cli
