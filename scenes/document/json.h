// JSON text in and out.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace rc {

using Json = nlohmann::ordered_json;

// Allows comments, and refuses repeated keys and deep nesting. Throws an InputError, for the caller
// to say where the text came from.
Json parse_json(std::string_view text);

// Strictly so, without comments.
bool is_json(std::string_view text);

// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string compact_json(const Json& value);

// Lays a value out for people. `respell` may give a string another text.
using Respell = std::function<std::optional<std::string>(const Json&)>;
std::string format_json(const Json& value, const Respell& respell);

}  // namespace rc
