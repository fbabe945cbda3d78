// What a regression check found.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "golden/agreement.h"
#include "golden/causes.h"
#include "golden/difference.h"

namespace rc {

// From best to worst.
RC_ENUM(Status, passed, updated, failed, error)
RC_ENUM(GoldenState, equal, different, missing, unreadable)

// PNG files for a report. Those that don't exist, or were not asked for, are empty.
struct Evidence {
  std::string expected;
  std::string actual;
  std::string diff;
};

struct GoldenResult {
  std::string file;
  GoldenState state = GoldenState::equal;
  bool written = false;       // the new picture has replaced it
  std::string read_error;     // if unreadable
  Difference difference;      // if equal or different
  std::vector<Cause> causes;  // if different
  Evidence evidence;
};

struct DrawName {
  std::size_t index = 0;
  std::string label;
};

// The witness's picture is the expected one, and the rasterizer's the actual.
struct WitnessResult {
  std::string backend;
  std::string renderer;
  Agreement agreement;
  Difference difference;
  std::optional<DrawName> first_draw;  // at which they disagree
  Evidence evidence;
};

struct FrameResult {
  int frame = 0;
  ivec2 size{0};
  bool blank = false;
  std::optional<GoldenResult> golden;
  std::optional<WitnessResult> witness;

  // Whether the picture may become a golden.
  bool is_sound() const { return !blank && (!witness || witness->agreement.agrees()); }
  Status status() const;
};

struct SceneResult {
  std::string name;  // such as "sub/name"
  std::string file;
  bool animated = false;
  std::string error;  // what kept it from being checked to the end
  std::vector<std::string> warnings;
  std::vector<FrameResult> frames;
  double seconds = 0;

  Status status() const;
};

struct CheckResults {
  std::vector<SceneResult> scenes;
  std::vector<std::string> orphans;  // goldens with no scene

  int count(Status status) const;
  bool passed() const { return count(Status::failed) + count(Status::error) == 0; }
};

}  // namespace rc
