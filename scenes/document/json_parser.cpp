#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <vector>

#include "base/errors.h"
#include "base/limits.h"
#include "scenes/document/json.h"

namespace rc {
namespace {

// nlohmann's own builder keeps the last of a repeated key, and is quadratic in an object's keys.
class TreeBuilder : public nlohmann::json_sax<Json> {
 public:
  explicit TreeBuilder(std::string_view text) : text_(text), open_(1) {}

  Json take_root() { return std::move(open_[0].values[0]); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_array(std::size_t /*size*/) override { return open(true); }
  bool start_object(std::size_t /*size*/) override { return open(false); }

  bool key(string_t& name) override {
    open_.back().keys.push_back(name);
    if (!open_.back().seen.insert(name).second) fail("repeated key; keep only one");
    return true;
  }

  bool end_array() override { return close(std::move(open_.back().values)); }

  bool end_object() override {
    Container& object = open_.back();
    Json::object_t members;
    members.reserve(object.keys.size());
    for (std::size_t i = 0; i < object.keys.size(); ++i) {
      members.emplace_back(std::move(object.keys[i]), std::move(object.values[i]));
    }
    return close(std::move(members));
  }

  bool parse_error(std::size_t position, const std::string& token,
                   const Json::exception& error) override {
    const std::string_view before = text_.substr(0, position == 0 ? 0 : position - 1);
    const std::size_t line_start = before.rfind('\n') + 1;
    fail(fmt::format("line {}, column {}: {}", std::ranges::count(before, '\n') + 1,
                     before.size() - line_start + 1, explain(error.what(), token)));
  }

 private:
  struct Container {
    bool is_array = false;
    Json::array_t values;
    std::vector<std::string> keys;
    std::set<std::string> seen;
  };

  static std::string explain(std::string_view message, std::string_view token) {
    const auto mentions = [&](std::string_view words) {
      return message.find(words) != std::string_view::npos;
    };
    if (mentions("number overflow")) return "the number is not finite; use a smaller one";
    if (mentions("unexpected ']'") || mentions("unexpected '}'")) {
      return "unexpected closing bracket; look for a trailing comma or a missing value";
    }
    if (mentions("after backslash")) return "unknown escape; write paths with / or \\\\";
    if (mentions("UTF-8")) return "the text is not UTF-8; save the file as UTF-8";
    if (token.ends_with('\'') || token.ends_with('\xE2')) return "write strings in plain \" quotes";
    if (mentions("invalid literal")) {
      return "not valid JSON: expected a finite number, true, false, or a string in quotes";
    }
    if (mentions(" - ")) message.remove_prefix(message.find(" - ") + 3);
    return fmt::format("not valid JSON: {}", message.substr(0, 160));
  }

  [[noreturn]] void fail(const std::string& problem) const {
    std::string path;
    for (const Container& container : open_) {
      if (container.is_array) path += fmt::format("[{}]", container.values.size());
      if (container.keys.size() <= container.values.size()) continue;
      path += (path.empty() ? "" : ".") + container.keys.back();
    }
    throw InputError(path.empty() ? problem : path + ": " + problem);
  }

  bool add(Json value) {
    open_.back().values.push_back(std::move(value));
    return true;
  }

  bool open(bool is_array) {
    if (open_.size() > limits::json_depth) {
      fail(fmt::format("nested too deeply; the limit is {} levels", limits::json_depth));
    }
    open_.emplace_back().is_array = is_array;
    return true;
  }

  bool close(Json finished) {
    open_.pop_back();
    return add(std::move(finished));
  }

  std::string_view text_;
  std::vector<Container> open_;  // the first holds the root
};

// What Json::sax_parse runs, without the readers of five binary formats that it compiles as well.
auto parser_of(std::string_view text, bool allows_comments) {
  auto input = nlohmann::detail::input_adapter(text.data(), text.data() + text.size());
  using Input = decltype(input);
  return nlohmann::detail::parser<Json, Input>(Input(input), nullptr, true, allows_comments);
}

}  // namespace

Json parse_json(std::string_view text) {
  // The parser would take a zero byte for the end of the text.
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("the file is binary or UTF-16; save it as UTF-8 text");
  }
  TreeBuilder builder(text);
  parser_of(text, /*allows_comments=*/true).sax_parse(&builder);
  return builder.take_root();
}

bool is_json(std::string_view text) { return parser_of(text, /*allows_comments=*/false).accept(); }

}  // namespace rc
