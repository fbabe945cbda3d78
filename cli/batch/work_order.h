#pragma once

#include <span>
#include <vector>

#include "cli/output/output_plan.h"
#include "cli/output/record.h"
#include "images/provenance.h"

namespace rc::cli {

// What a shard is to write for one input, and what each of those files will record.
class WorkOrder {
 public:
  // `origin` is of any frame. Throws if the outputs have no room for the frames.
  WorkOrder(const RenderOptions& options, const OutputPlan& plan, Shard share, int frame_count,
            const Provenance& origin);

  int frame_count() const { return frame_count_; }
  const std::vector<int>& chosen_frames() const { return chosen_; }  // of all shards
  const std::vector<int>& frames() const { return frames_; }

  // Calls visit(path) for each file but those of --dump-passes.
  template <class Visit>
  void for_each_file(const Visit& visit) const {
    for (const Output& output : plan_.each_frame()) {
      for (const int frame : frames_) visit(output.path.of_frame(frame));
    }
    if (plan_.video() != nullptr && !frames_.empty()) visit(plan_.video()->path.text());
    if (plan_.cameras) visit(*plan_.cameras);
  }

  Record picture_record(int frame) const;
  Record record_of(const Output& output, int frame) const;
  Record video_record() const;
  Record cameras_record(std::span<const int> frames) const;

  // Whether those files are whole and up to date, or not asked for.
  bool has_frame(int frame) const;
  bool has_video() const;
  bool has_cameras() const;

 private:
  Record record_of_frames(std::span<const int> frames) const;

  const Encoding& encoding_;
  const OutputPlan& plan_;
  int frame_count_;
  std::vector<int> chosen_;
  std::vector<int> frames_;
  Record origin_;
};

}  // namespace rc::cli
