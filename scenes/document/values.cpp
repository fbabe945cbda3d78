// A document as the list of values that a PNG records.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "images/scene_values.h"
#include "scenes/document/document.h"

namespace rc {
namespace {

constexpr std::size_t longest_recorded_value = 60;

// As JSON, with one spelling for each number. It stops soon after it has grown too long.
void spell_value(const Json& value, std::string& text) {
  if (value.is_number()) {
    text += fmt::format("{}", value.get<double>());
  } else if (value.is_array()) {
    text += '[';
    for (const Json& element : value) {
      if (text.size() > longest_recorded_value) break;
      if (&element != &value.front()) text += ',';
      spell_value(element, text);
    }
    text += ']';
  } else {
    text += printable(value.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
}

std::string recorded_value(const Json& value) {
  std::string text;
  spell_value(value, text);
  const bool has_absolute_path = text.find("\"/") != std::string::npos;
  if (text.size() <= longest_recorded_value && !has_absolute_path) return text;
  std::string bytes;
  append_canonical(value, bytes);
  return value_digest(bytes);
}

std::string recorded_key(std::string key) {
  std::ranges::replace(key, '=', '_');
  return printable(key);
}

// A list of anything but objects is one value, so a mesh's positions take one line.
void list_values(const Json& value, const std::string& path, SceneValues& values) {
  if (value.is_object() && !value.empty()) {
    for (const auto& [key, member] : value.get_ref<const Json::object_t&>()) {
      list_values(member, path + '.' + recorded_key(key), values);
    }
  } else if (value.is_array() && !value.empty() && value.front().is_object()) {
    for (std::size_t i = 0; i < value.size(); ++i) {
      list_values(value[i], fmt::format("{}[{}]", path, i), values);
    }
  } else {
    values[path] += recorded_value(value);
  }
}

}  // namespace

std::string Document::values() const {
  SceneValues values;
  for (const auto& [key, value] : root_->get_ref<const Json::object_t&>()) {
    if (key != "check" && key != "$schema" && key != "version") list_values(value, key, values);
  }
  return record_values(values);
}

}  // namespace rc
