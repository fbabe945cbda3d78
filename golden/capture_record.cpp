#include "golden/capture_record.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "base/call_digests.h"
#include "base/text.h"

namespace rc {
namespace {

std::string describe_calls(const CallDifference& difference) {
  const auto [before, after] = difference.call_counts;
  std::string text = "the program drew something else";
  if (difference.parts.empty()) {
    text += fmt::format(", from call {} on", std::min(before, after));
  } else if (difference.name.empty()) {
    text += fmt::format(", first among calls {} to {}", difference.first, difference.last);
  } else {
    text += fmt::format(", first in call {}, {}", difference.first, difference.name);
  }
  if (difference.parts.size() == CallDigest().size()) {
    text += ": nothing is the same";
  } else if (!difference.parts.empty()) {
    text += fmt::format(": other {}", fmt::join(difference.parts, "; other "));
  }
  if (before == after) return text;
  return text + fmt::format(" (it made {}, and {} before)", counted(after, "drawing call"), before);
}

Cause drawing_cause(const CaptureRecord& before, const CaptureRecord& after) {
  const std::optional<CallDifference> difference = compare_digests(before.digests, after.digests);
  if (!difference) {
    return {CauseKind::unknown, "the pictures' records of the program's calls cannot be compared"};
  }
  if (!difference->parts.empty() || difference->call_counts[0] != difference->call_counts[1]) {
    return {CauseKind::draws, describe_calls(*difference)};
  }
  if (before.version != after.version) {
    return {CauseKind::program,
            fmt::format("the program drew the same in this frame, and render-cube changed from {} "
                        "to {}",
                        before.version, after.version)};
  }
  return {CauseKind::program,
          "the program drew the same in this frame, so the change comes from an earlier frame, "
          "from a blit, from another build of render-cube, or from editing a picture"};
}

}  // namespace

PngText to_png_text(const CaptureRecord& record) {
  PngText text{{"Software", "render-cube"},
               {"render-cube:version", record.version},
               {"render-cube:frame", std::to_string(record.frame)},
               {"render-cube:command", record.command},
               {"render-cube:options", record.options},
               {"render-cube:input", record.input},
               {"render-cube:draws", record.digests}};
  std::erase_if(text, [](const auto& chunk) { return chunk.second.empty(); });
  return text;
}

std::optional<CaptureRecord> read_capture_record(std::string_view file) {
  PngText text = read_png_text(file).value_or(PngText());
  if (!text.contains("render-cube:command")) return std::nullopt;
  CaptureRecord record{.command = text["render-cube:command"],
                       .options = text["render-cube:options"],
                       .input = text["render-cube:input"],
                       .digests = text["render-cube:draws"],
                       .version = text["render-cube:version"]};
  const std::string& frame = text["render-cube:frame"];
  std::from_chars(frame.data(), frame.data() + frame.size(), record.frame);
  return record;
}

std::vector<Cause> capture_causes(const std::optional<CaptureRecord>& before,
                                  const CaptureRecord& after) {
  if (!before) return {{CauseKind::unknown, "the expected picture has no record of a capture"}};
  std::vector<Cause> causes;
  const auto command_of = [](const CaptureRecord& record) {
    return fmt::format("run{} -- {}", record.options, record.command);
  };
  if (command_of(*before) != command_of(after)) {
    causes.push_back({CauseKind::command, fmt::format("the command changed from {} to {}",
                                                      command_of(*before), command_of(after))});
  }
  if (before->input != after.input && !before->input.empty() && !after.input.empty()) {
    causes.push_back({CauseKind::command, "the events of --input changed"});
  }
  if (before->frame != after.frame) {
    causes.push_back({CauseKind::frame,
                      fmt::format("the frame changed from {} to {}", before->frame, after.frame)});
  }
  causes.push_back(drawing_cause(*before, after));
  return causes;
}

std::string explain_command(const CaptureRecord& record, ivec2 pixel) {
  return fmt::format("render-cube run{} --frames {} --explain {},{} -- {}", record.options,
                     record.frame, pixel.x, pixel.y, record.command);
}

}  // namespace rc
