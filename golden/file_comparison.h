// Two picture files, compared as a viewer shows them and at their full bit depth.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "golden/causes.h"
#include "golden/evidence.h"

namespace rc {

// Empty where there is no file.
struct PictureFile {
  std::string name;
  std::string bytes;
  Image image;           // upright
  bool is_deep = false;  // the file has 16 bits a channel
};

// Throws InputError.
PictureFile read_picture_file(const std::filesystem::path& path);

struct ComparisonRequest {
  int tolerance = 0;
  std::int64_t outliers = 0;  // pixels allowed beyond it
  HiddenColor hidden = HiddenColor::counts;
  KeepEvidence keep = KeepEvidence::no;
  bool diff = false;  // keep that much evidence, even of a match
};

struct FileComparison {
  Difference difference;
  std::vector<Cause> causes;    // if the pictures differ and both record what made them
  std::string explain_command;  // for the worst pixel, if the actual picture was captured
  Evidence evidence;
};

// One of them may be empty.
FileComparison compare_files(const PictureFile& expected, const PictureFile& actual,
                             const ComparisonRequest& request);

}  // namespace rc
