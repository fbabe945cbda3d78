#include "models/gltf/json.h"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/limits.h"

namespace rc::models {
namespace {

// Checked in the text, before a tree is built of it.
void check_depth(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > limits::json_depth) {
      throw InputError(fmt::format("nests deeper than the limit of {}", limits::json_depth));
    }
  }
}

}  // namespace

GltfJson::GltfJson(const nlohmann::json* value, std::string_view key)
    : value_(value != nullptr && value->is_null() ? nullptr : value), key_(key) {}

GltfJson::Tree GltfJson::parse(std::string_view text) {
  check_depth(text);
  try {
    return std::make_shared<const nlohmann::json>(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view what = error.what();  // starts with the library's code, in brackets
    throw InputError(fmt::format("its JSON: not valid glTF ({}); export it again",
                                 what.substr(what.find("] ") + 2, 200)));
  }
}

void GltfJson::refuse(std::string_view expected) const {
  if (value_ == nullptr) {
    throw InputError(fmt::format("\"{}\" lacks {}; export the file again", key_, expected));
  }
  throw InputError(fmt::format("\"{}\" needs {}, not {}; export the file again", key_, expected,
                               value_->is_number() ? fmt::format("{}", value_->get<double>())
                                                   : fmt::format("this {}", value_->type_name())));
}

bool GltfJson::is_object() const { return value_ != nullptr && value_->is_object(); }

GltfJson GltfJson::operator[](std::string_view key) const {
  if (value_ == nullptr || value_->empty()) return {nullptr, key};  // some write [] for {}
  if (!is_object()) refuse("an object");
  const auto found = value_->find(key);
  return {found == value_->end() ? nullptr : &*found, key};
}

std::size_t GltfJson::size() const {
  return value_ != nullptr && value_->is_array() ? value_->size() : 0;
}

GltfJson GltfJson::at(std::size_t index) const {
  return {index < size() ? &(*value_)[index] : nullptr, key_};
}

std::vector<GltfJson> GltfJson::items() const {
  if (value_ == nullptr) return {};
  if (!value_->is_structured()) refuse("a list");
  std::vector<GltfJson> items;
  for (const nlohmann::json& item : *value_) items.push_back({&item, key_});
  return items;
}

std::int64_t GltfJson::count() const {
  const double number = value_ != nullptr && value_->is_number() ? value_->get<double>() : -1;
  if (!(number >= 0 && number < 1e15 && number == std::floor(number)))
    refuse("a count or an index");
  return static_cast<std::int64_t>(number);
}

double GltfJson::number() const {
  if (value_ == nullptr || !value_->is_number()) refuse("a number");
  const auto number = value_->get<double>();
  if (std::abs(number) > std::numeric_limits<float>::max())
    refuse("a number that a float can hold");
  return number;
}

const std::string& GltfJson::string() const {
  if (value_ == nullptr || !value_->is_string()) refuse("a string");
  return value_->get_ref<const std::string&>();
}

bool GltfJson::is_true() const {
  if (value_ != nullptr && !value_->is_boolean()) refuse("true or false");
  return value_ != nullptr && value_->get<bool>();
}

std::string GltfJson::name() const {
  const GltfJson name = (*this)["name"];
  return name && name.value_->is_string() ? name.string() : "";
}

}  // namespace rc::models
