// What a PNG records of a document: its hash, and the values that went into that.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/text.h"
#include "images/scene_values.h"
#include "scenes/document/document.h"

namespace rc {
namespace {

constexpr std::size_t longest_recorded_value = 60;

bool can_change_a_picture(std::string_view section) {
  return section != "check" && section != "$schema" && section != "version";
}

std::map<std::string_view, const Json*> members_by_key(const Json& object) {
  std::map<std::string_view, const Json*> sorted;
  for (const auto& [key, member] : object.get_ref<const Json::object_t&>()) sorted[key] = &member;
  return sorted;
}

void append_word(char tag, std::uint64_t word, std::string& bytes) {
  bytes += tag;
  for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(word >> shift);
}

void append_counted(std::string_view text, std::string& bytes) {
  append_word('"', text.size(), bytes);
  bytes += text;
}

// The bytes depend on neither key order nor the spelling of numbers.
void append_canonical(const Json& value, std::string& bytes) {
  if (value.is_object()) {
    const auto sorted = members_by_key(value);
    append_word('{', sorted.size(), bytes);
    for (const auto& [key, member] : sorted) {
      append_counted(key, bytes);
      append_canonical(*member, bytes);
    }
  } else if (value.is_array()) {
    append_word('[', value.size(), bytes);
    for (const Json& element : value) append_canonical(element, bytes);
  } else if (value.is_number()) {
    append_word('#', std::bit_cast<std::uint64_t>(value.get<double>()), bytes);
  } else if (value.is_string()) {
    append_counted(value.get_ref<const std::string&>(), bytes);
  } else {
    bytes += value.dump();
  }
}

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
    text += printable(compact_json(value));
  }
}

// An absolute path, of any system, or one that leads up.
bool may_name_an_outer_folder(std::string_view json) {
  return std::ranges::any_of(
      std::array{"\"/", "\"\\\\", ":/", ":\\\\", "../", "..\\\\"},
      [&](const char* sign) { return json.find(sign) != std::string_view::npos; });
}

std::string recorded_value(const Json& value) {
  std::string text;
  spell_value(value, text);
  if (text.size() <= longest_recorded_value && !may_name_an_outer_folder(text)) return text;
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

std::string Document::hash() const {
  std::string bytes;
  for (const auto& [key, value] : members_by_key(*root_)) {
    if (!can_change_a_picture(key)) continue;
    bytes += key;
    append_canonical(*value, bytes);
  }
  return content_hash(bytes);
}

std::string Document::values() const {
  SceneValues values;
  for (const auto& [key, value] : root_->get_ref<const Json::object_t&>()) {
    if (can_change_a_picture(key)) list_values(value, key, values);
  }
  return record_values(values);
}

}  // namespace rc
