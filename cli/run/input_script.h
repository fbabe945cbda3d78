// The file of --input: a line for each event, such as "30 key space".
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/enum.h"
#include "base/math.h"

namespace rc::cli {

// The first three take keys, `move` a pixel, and the rest a button.
RC_ENUM(InputAction, key, down, up, move, click, press, release)

struct InputEvent {
  std::string place;  // "keys.txt:3"
  int frame = 0;
  InputAction action = InputAction::key;
  std::vector<std::string> keys;  // X's names, modifiers first
  ivec2 pixel{0};
  int button = 0;
};

struct InputScript {
  std::vector<InputEvent> events;  // by frame, and then by line
  std::string hash;                // of what they do
};

// Throws InputError.
InputScript read_input_script(const std::filesystem::path& path);

}  // namespace rc::cli
