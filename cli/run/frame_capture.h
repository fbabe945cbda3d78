// Numbers the frames that a program draws, and saves or explains those that were chosen.
#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/local_socket.h"
#include "base/run_channel.h"
#include "cli/output/leftovers.h"
#include "cli/output/path_pattern.h"
#include "cli/run/run_options.h"
#include "golden/capture_record.h"

namespace rc::cli {

class FrameCapture {
 public:
  // Throws what is wrong with --capture, --frames and --explain.
  FrameCapture(const RunOptions& options, std::string input_hash);
  ~FrameCapture() { leftovers_.remove(); }

  int frames_drawn() const { return frames_drawn_; }
  int windows_drawn() const { return static_cast<int>(windows_.size()); }

  // The next that --frames chose.
  std::optional<int> missing_frame() const;
  bool is_complete() const { return !chosen_.empty() && !missing_frame(); }

  // For the frame under way.
  run_channel::Orders orders() const;

  // Takes the frame that a driver offers, all but the last orders. False if it doesn't count.
  // Throws OutputError, and InputError.
  bool take(const LocalSocket& driver, const run_channel::Event& event);

  // Once every frame is there. Prints the explanation, and deletes or refuses the frames of another
  // capture.
  void finish() const;

 private:
  bool wants_picture() const;
  bool take_picture(const LocalSocket& driver, ivec2 size);
  std::vector<std::filesystem::path> stale_frames() const;

  const RunOptions& options_;
  std::optional<PathPattern> pattern_;
  std::vector<int> chosen_;  // empty for all
  int frames_drawn_ = 0;
  std::map<std::pair<pid_t, std::uint32_t>, int> windows_;  // in the order of their first frames
  CaptureRecord record_;
  std::string explanation_;
  Leftovers leftovers_;
};

}  // namespace rc::cli
