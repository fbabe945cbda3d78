#include "scenes/document/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/spelling.h"
#include "base/text.h"
#include "models/assets.h"
#include "scenes/blame.h"

namespace rc {
namespace {

// Paths are searched for when a message needs one, so that sound scenes don't pay for them.
std::optional<std::string> path_between(const Json& from, const Json* to) {
  if (&from == to) return "";
  if (!from.is_structured()) return std::nullopt;
  for (auto member = from.begin(); member != from.end(); ++member) {
    const auto rest = path_between(*member, to);
    if (!rest) continue;
    if (from.is_array()) return fmt::format("[{}]{}", member - from.begin(), *rest);
    const std::string key = in_quotes(member.key());
    return fmt::format(".{}{}", key.substr(1, key.size() - 2), *rest);
  }
  return std::nullopt;
}

std::string plain_spelling(std::string_view name) {
  std::string plain = lower_case(name);
  std::ranges::replace(plain, '-', '_');
  return plain.starts_with("gl_") ? plain.substr(3) : plain;
}

std::string describe(const Json& value) {
  if (value.is_array()) return fmt::format("a list of {}", value.size());
  if (value.is_object()) return "an object";
  return value.is_string() ? in_quotes(value.get_ref<const std::string&>()) : value.dump();
}

}  // namespace

std::string in_quotes(std::string_view text) {
  return Json(text.substr(0, 200)).dump(-1, ' ', false, Json::error_handler_t::ignore);
}

std::size_t choose(std::string_view name, std::span<const std::string_view> names) {
  auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  const std::string plain = plain_spelling(name);
  found = std::ranges::find(names, plain, plain_spelling);
  if (found != names.end()) return found - names.begin();
  throw InputError(fmt::format("unknown value {}; {}", in_quotes(name), suggest(plain, names)));
}

bool Node::is_boolean() const { return value_->is_boolean(); }
bool Node::is_number() const { return value_->is_number(); }
bool Node::is_string() const { return value_->is_string(); }
bool Node::is_list() const { return value_->is_array(); }
bool Node::is_object() const { return value_->is_object(); }

bool Node::boolean() const {
  if (!value_->is_boolean()) fail_expecting("true or false");
  return value_->get<bool>();
}

double Node::number() const {
  if (!is_number()) fail_expecting("a number");
  const auto value = value_->get<double>();
  if (std::abs(value) > 1e38) fail_expecting("a number from -1e38 to 1e38");
  return value;
}

const std::string& Node::string() const {
  if (!is_string()) fail_expecting("a string");
  return value_->get_ref<const std::string&>();
}

std::vector<Node> Node::list() const {
  if (!is_list()) fail_expecting("a list");
  std::vector<Node> nodes;
  nodes.reserve(value_->size());
  for (const Json& element : *value_) nodes.emplace_back(element, *document_);
  return nodes;
}

std::vector<Node> Node::list(std::size_t fewest, std::size_t most, std::string_view of_what) const {
  if (is_list() && value_->size() >= fewest && value_->size() <= most) return list();
  if (fewest == most) fail_expecting(fmt::format("a list of {} {}", most, of_what));
  if (fewest == 0) fail_expecting(fmt::format("a list of {} (the limit is {})", of_what, most));
  fail_expecting(fmt::format("a list of {} to {} {}", fewest, most, of_what));
}

std::vector<std::pair<std::string_view, Node>> Node::members() const {
  if (!is_object()) fail_expecting("an object in { }");
  std::vector<std::pair<std::string_view, Node>> nodes;
  nodes.reserve(value_->size());
  for (const auto& [key, member] : value_->get_ref<const Json::object_t&>()) {
    nodes.emplace_back(key, Node(member, *document_));
  }
  return nodes;
}

std::filesystem::path Node::file() const {
  const std::string& name = string();
  const auto found = find_file();
  if (!found) {
    const std::filesystem::path folder = document_->path_.parent_path();
    fail(fmt::format("cannot find {}; paths lead from {}", in_quotes(name),
                     folder.empty() ? "the current folder" : folder.string()));
  }
  return document_->files_[value_] = *found;
}

std::optional<std::filesystem::path> Node::find_file() const {
  const std::string& name = string();
  auto found = blame([&] { return Assets::find(name, document_->path_); });
  if (found != document_->path_.parent_path() / name) document_->has_inexact_names_ = true;
  return found;
}

bool Node::names_the_input() const { return file() == document_->path_; }

std::size_t Node::choice(std::span<const std::string_view> names) const {
  const std::string& name = string();
  return blame([&] { return choose(name, names); });
}

std::string Node::place() const {
  const std::string path = path_between(*document_->root_, value_).value_or("");
  return path.empty() ? document_->name_ : document_->name_ + ": " + path.substr(1);
}

void Node::fail(std::string_view problem) const { fail_at(place(), problem); }

void Node::fail_expecting(std::string_view what) const {
  fail(fmt::format("expected {}, but found {}", what, describe(*value_)));
}

void Node::warn(std::string_view problem) const {
  constexpr std::size_t most = 20;  // each costs a search of the document
  if (document_->warnings_.size() < most) {
    document_->warnings_.push_back(fmt::format("{}: {}", place(), problem));
  }
}

std::optional<Node> Fields::find(std::string_view key) {
  asked_.push_back(key);
  for (const auto& [name, value] : members_) {
    if (name == key) return value;
  }
  return std::nullopt;
}

void Fields::refuse_others() const {
  for (const auto& [name, value] : members_) {
    if (std::ranges::find(asked_, name) != asked_.end()) continue;
    std::vector<std::string_view> keys;
    for (const std::string_view key : asked_) {
      if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
    }
    value.fail(fmt::format("unknown key {}; {}", in_quotes(name), suggest(name, keys)));
  }
}

void Fields::refuse_both(Keys these, Keys those) const {
  const auto first_of = [&](Keys keys) {
    return std::ranges::find_first_of(members_, keys, {},
                                      [](const auto& member) { return member.first; });
  };
  const auto one = first_of(these);
  const auto other = first_of(those);
  if (one == members_.end() || other == members_.end()) return;
  node_.fail(fmt::format(R"(has both "{}" and "{}"; keep one)", one->first, other->first));
}

std::unique_ptr<Document> parse_document(std::string_view text, const std::filesystem::path& path) {
  Json root = blame_place(path.string(), [&] { return parse_json(text); });
  return std::make_unique<Document>(std::move(root), path.string(), path);
}

Document::Document(Json root, std::string name, std::filesystem::path path)
    : root_(std::make_unique<const Json>(std::move(root))),
      name_(std::move(name)),
      path_(std::move(path)) {}

Document::~Document() = default;

std::string Document::text() const {
  return format_json(*root_, [&](const Json& value) -> std::optional<std::string> {
    const auto file = files_.find(&value);
    if (file == files_.end()) return std::nullopt;
    return file->second.string();
  });
}

}  // namespace rc
