#pragma once

#include <string_view>

#include "scenes/document/json.h"

namespace rc {

// Carries out a -D option, "PATH=VALUE". Whatever is missing along the path is created, and the
// value null removes a key or a list's element. Throws InputError.
void apply_override(Json& root, std::string_view assignment);

}  // namespace rc
