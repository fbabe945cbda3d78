#include "cli/run/input_script.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>

#include "base/errors.h"
#include "base/files.h"
#include "base/spelling.h"
#include "base/text.h"
#include "cli/arguments/values.h"

namespace rc::cli {
namespace {

// Such as "ctrl+s".
std::vector<std::string> parse_keys(const std::string& text) {
  static const std::map<std::string, std::string> usual_names{
      {"alt", "Alt_L"},  {"backspace", "BackSpace"}, {"ctrl", "Control_L"}, {"enter", "Return"},
      {"esc", "Escape"}, {"shift", "Shift_L"},       {"space", "space"},    {"super", "Super_L"}};
  if (text.size() > 1 && (text.starts_with('+') || text.ends_with('+'))) {
    throw InputError(fmt::format("\"{}\" lacks a key; the + key is named plus", text));
  }
  if (text == "+") return {text};
  std::vector<std::string> keys;
  std::istringstream names(text);
  for (std::string name; std::getline(names, name, '+');) {
    const auto usual = usual_names.find(lower_case(name));
    keys.push_back(usual != usual_names.end() ? usual->second : name);
  }
  return keys;
}

InputEvent parse_input_event(const std::vector<std::string>& words) {
  if (words.size() != 3) {
    throw InputError("expected a frame, an action and its value, as in 30 key space");
  }
  InputEvent event{.frame = parse_integer(words[0], 0, limits::frames - 1)};
  const std::vector<std::string_view>& actions = names_of<InputAction>();
  const auto action = std::ranges::find(actions, lower_case(words[1]));
  if (action == actions.end()) {
    throw InputError(
        fmt::format("unknown action \"{}\"; {}", words[1], suggest(words[1], actions)));
  }
  event.action = static_cast<InputAction>(action - actions.begin());
  if (event.action < InputAction::move) {
    event.keys = parse_keys(words[2]);
  } else if (event.action == InputAction::move) {
    event.pixel = parse_pixel(words[2]);
  } else {
    event.button = parse_integer(words[2], 1, 9);
  }
  return event;
}

// A # that starts a word starts a comment. "320, 200" is one word.
std::vector<std::string> words_of_event(const std::string& line) {
  std::vector<std::string> words;
  std::istringstream stream(line);
  for (std::string word; stream >> word && !word.starts_with('#');) {
    if (words.size() == 3 && words[2].ends_with(',')) {
      words[2] += word;
    } else {
      words.push_back(word);
    }
  }
  return words;
}

}  // namespace

InputScript read_input_script(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  if (text.find('\0') != std::string::npos) {
    throw InputError(fmt::format("{}: it is not UTF-8 text; save it as that", path.string()));
  }
  std::istringstream lines(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  InputScript script;
  std::string all_words;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    const std::string place = fmt::format("{}:{}", path.string(), ++number);
    const std::vector<std::string> words = words_of_event(line);
    if (words.empty()) continue;
    try {
      script.events.push_back(parse_input_event(words));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", place, error.what()));
    }
    script.events.back().place = place;
    all_words += fmt::format("{} {} {}\n", words[0], words[1], words[2]);
  }
  std::ranges::stable_sort(script.events, {}, &InputEvent::frame);
  script.hash = content_hash(all_words);
  return script;
}

}  // namespace rc::cli
