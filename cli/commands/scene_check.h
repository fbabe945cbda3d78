// The check of one scene after another, frame by frame.
#pragma once

#include "cli/inputs/scene_search.h"
#include "cli/options.h"
#include "cli/output/file_writer.h"
#include "cli/output/leftovers.h"
#include "golden/checks.h"

namespace rc::cli {

// One worker's.
struct CheckBackends {
  Backend& drawing;
  Backend* witness;
};

class SceneChecker {
 public:
  SceneChecker(const CheckOptions& options, const FileWriter& writer)
      : options_(options), writer_(writer) {}

  // Any thread may call this. It adds to `result` as it goes, so that the frames before an
  // exception are kept.
  void check(const SceneFile& file, CheckBackends backends, SceneResult& result);

  // Removes the temporary files that a killed run left beside these scenes' goldens.
  void tidy_up() { leftovers_.remove(); }

 private:
  FrameResult check_frame(const SceneFile& file, const Scene& scene, int index,
                          CheckBackends backends, KeepEvidence keep);

  const CheckOptions& options_;
  const FileWriter& writer_;
  Leftovers leftovers_;
};

}  // namespace rc::cli
