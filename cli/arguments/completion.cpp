// What the tab key offers. The shell picks those words that start as the user's does.
#include <fmt/format.h>

#include <algorithm>

#include "cli/arguments/syntax.h"

namespace rc::cli {
namespace {

std::string offer(std::string_view word, std::string_view help = "") {
  return fmt::format("{}\t{}\n", word, help);
}

std::string value_offers(const Option& option) {
  if (option.placeholder == "PATH" || option.placeholder == "FILE") return "files\n";
  if (option.placeholder == "DIR") return "folders\n";
  std::string text = "nothing\n";
  for (const std::string& choice : option.choices) text += offer(choice);
  return text;
}

std::string option_offers(const Syntax& syntax) {
  std::string text = "nothing\n";
  for (const OptionGroup& group : syntax.groups) {
    for (const Option& option : group.options) {
      if (option.is_operand()) continue;
      if (option.short_name() != option.names) text += offer(option.short_name(), option.help);
      text += offer(option.long_name(), option.help);
    }
  }
  return text;
}

std::string command_offers() {
  std::string text = "files\n";
  for (CommandWord& command : command_words()) {
    text += offer(command.word, syntax_of(command.options).description);
  }
  return text;
}

}  // namespace

std::string completions(std::vector<std::string> arguments) {
  const std::string typed = arguments.back();
  arguments.pop_back();
  CommandWord command = take_command_word(arguments);
  const bool is_first = command.word.empty() && arguments.empty();
  const std::string previous = arguments.empty() ? "" : arguments.back();

  if (auto* run = std::get_if<RunOptions>(&command.options)) {
    arguments.push_back(typed);
    take_program(arguments, *run);
    if (!run->program.empty()) return fmt::format("program {}\n", run->program.size());
  }
  if (std::ranges::find(arguments, "--") != arguments.end()) return "files\n";

  const Syntax syntax = syntax_of(command.options);
  if (syntax.takes_value(previous)) return value_offers(*syntax.find(previous));
  const std::string name = typed.substr(0, typed.find('='));
  if (name != typed && syntax.takes_value(name)) return value_offers(*syntax.find(name));
  if (typed.starts_with('-')) return option_offers(syntax);
  return is_first ? command_offers() : "files\n";
}

}  // namespace rc::cli
