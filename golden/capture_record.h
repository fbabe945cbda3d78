// What made a frame that `run` captured, as its PNG records it. docs/run.md lists the text chunks.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "golden/causes.h"
#include "images/png.h"

namespace rc {

struct CaptureRecord {
  std::string command;  // the program's, for a shell
  std::string options;  // of `run`, each with a space in front
  std::string input;    // a hash of the events, or empty
  std::string digests;  // as digests_text() gives them, or empty
  int frame = 0;
  std::string version = RENDER_CUBE_VERSION;
};

PngText to_png_text(const CaptureRecord& record);

// Nothing unless the file is a whole PNG of a capture that has one.
std::optional<CaptureRecord> read_capture_record(std::string_view file);

// Why two frames that differ do so. Never empty.
std::vector<Cause> capture_causes(const std::optional<CaptureRecord>& before,
                                  const CaptureRecord& after);

std::string explain_command(const CaptureRecord& record, ivec2 pixel);

}  // namespace rc
