#pragma once

#include <string>
#include <string_view>

#include "scenes/document/json.h"

namespace rc {

// A shell takes quotes away, so what isn't JSON is a string; and 1,2,3 needs no brackets.
Json typed_value(const std::string& text);

// Carries out a -D option, "PATH=VALUE". Whatever is missing along the path is created, and the
// value null removes a key or a list's element. Throws InputError.
void apply_override(Json& root, std::string_view assignment);

// Likewise for a key of a top-level section. One that is malformed is left for the reader to
// report.
void set_value(Json& root, const char* section, const char* key, Json value);

}  // namespace rc
