// What a regression check found.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "golden/agreement.h"
#include "golden/causes.h"
#include "golden/difference.h"
#include "golden/evidence.h"

namespace rc {

// From best to worst.
RC_ENUM(Status, passed, updated, failed, error)
// A golden is `unmatched` if the folder that it is compared with has no such picture.
RC_ENUM(GoldenState, equal, different, missing, unreadable, unmatched)

struct GoldenResult {
  std::string file;
  GoldenState state = GoldenState::equal;
  bool written = false;         // the new picture has replaced it or, if unmatched, it is deleted
  bool withheld = false;        // it would have, but the new picture is not sound
  bool lacks_measures = false;  // it is equal, but has no record of the models' bounds and clips
  std::string read_error;       // if unreadable
  Difference difference;      // if equal or different; a cause can make it different with no pixel
  std::vector<Cause> causes;  // if different
  std::string explain_command;  // whole, for the worst pixel of a captured frame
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
  bool premultiplied = false;  // the colours that were compared, though not the pictures shown
  std::optional<DrawName> first_draw;  // at which they disagree
  Evidence evidence;
};

struct FrameResult {
  int frame = 0;
  bool blank = false;
  std::optional<GoldenResult> golden;
  std::optional<WitnessResult> witness;

  // Whether the picture may become a golden.
  bool is_sound() const { return !blank && (!witness || witness->agreement.agrees()); }
  Status status() const;
};

// Of a scene or, between two folders, of a pair of pictures.
struct SceneResult {
  std::string name;  // such as "sub/name"
  std::string file;
  bool animated = false;
  std::string error;  // what kept it from being checked to the end
  std::vector<std::string> warnings;
  std::vector<FrameResult> frames;
  double seconds = 0;
  std::string explain_command;  // but for the frame and the pixel
  std::string accept_command;   // that makes its pictures the goldens, if there is one

  Status status() const;

  // Whether a picture fails that an update would make pass.
  bool awaits_acceptance() const;
};

RC_ENUM(RunKind, check, compare)

// What was asked for, and what did it.
struct RunDescription {
  RunKind kind = RunKind::check;
  std::string command;         // as typed
  std::string accept_command;  // for every scene
  std::string backend = "raster";
  std::vector<std::pair<std::string, std::string>> facts;  // such as {"Goldens", "golden"}
};

struct CheckResults {
  std::vector<SceneResult> scenes;
  std::vector<std::string> orphans;  // goldens with no scene
  RunDescription run;

  bool awaits_acceptance() const;
  int count(Status status) const;
  bool passed() const { return count(Status::failed) + count(Status::error) == 0; }
};

}  // namespace rc
