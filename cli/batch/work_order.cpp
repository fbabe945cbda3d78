#include "cli/batch/work_order.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/files.h"
#include "cli/batch/shards.h"
#include "cli/inputs/scene_access.h"
#include "cli/output/cameras_file.h"

namespace rc::cli {

WorkOrder::WorkOrder(const RenderOptions& options, const OutputPlan& plan, Shard share,
                     int frame_count, const Provenance& origin)
    : encoding_(options.encoding),
      plan_(plan),
      frame_count_(frame_count),
      chosen_(cli::chosen_frames(frame_count, options.frames)),
      frames_(frames_of_share(share, chosen_, plan.video() != nullptr)),
      origin_(to_png_text(origin)) {
  // Counted before sharding, or shards of one frame each would overwrite one another.
  require_room_for(plan, chosen_);
}

Record WorkOrder::picture_record(int frame) const {
  Record record = origin_;
  record[frame_key] = std::to_string(frame);
  return record;
}

Record WorkOrder::record_of(const Output& output, int frame) const {
  Record record = picture_record(frame);
  if (output.content == Content::depth && output.format == FileFormat::png) {
    record[content_key] = fmt::format("depth times {}", encoding_.depth_scale);
  } else if (output.content != Content::color) {
    record[content_key] = name_of(output.content);
  } else if (output.format != FileFormat::png) {
    record[content_key] =
        fmt::format("{} of quality {}", name_of(output.format), encoding_.quality);
  }
  return record;
}

Record WorkOrder::record_of_frames(std::span<const int> frames) const {
  Record record = origin_;
  record[frame_key] = content_hash(fmt::format("{}", fmt::join(frames, ",")));
  return record;
}

Record WorkOrder::video_record() const {
  Record record = record_of_frames(chosen_);
  record[content_key] = name_of(plan_.video()->format);
  return record;
}

Record WorkOrder::cameras_record(std::span<const int> frames) const {
  Record record = record_of_frames(frames);
  // Every shard writes the same bytes, whatever it draws with.
  record.erase("render-cube:backend");
  record.erase("render-cube:renderer");
  for (const Output& output : plan_.outputs) {
    record[content_key] +=
        fmt::format("{} {}\n", output.option, path_from_cameras(output.path.text(), plan_));
    if (output.content == Content::depth && output.format == FileFormat::png)
      record[content_key] += fmt::format("times {}\n", encoding_.depth_scale);
  }
  return record;
}

bool WorkOrder::has_frame(int frame) const {
  return std::ranges::all_of(plan_.each_frame(), [&](const Output& output) {
    return is_up_to_date(output.path.of_frame(frame), record_of(output, frame));
  });
}

bool WorkOrder::has_video() const {
  const Output* video = plan_.video();
  return video == nullptr || frames_.empty() || is_up_to_date(video->path.text(), video_record());
}

bool WorkOrder::has_cameras() const {
  return !plan_.cameras || is_up_to_date(*plan_.cameras, cameras_record(chosen_));
}

}  // namespace rc::cli
