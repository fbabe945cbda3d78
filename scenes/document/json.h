// JSON text in and out.
#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace rc {

using Json = nlohmann::ordered_json;

// Allows comments, and refuses repeated keys and deep nesting. Throws an InputError, for the caller
// to say where the text came from.
Json parse_json(std::string_view text);

// Lays a value out for people. `respell` may give a string another text.
using Respell = std::function<std::optional<std::string>(const Json&)>;
std::string format_json(const Json& value, const Respell& respell);

// Appends bytes that depend on neither key order nor the spelling of numbers.
void append_canonical(const Json& value, std::string& bytes);

}  // namespace rc
