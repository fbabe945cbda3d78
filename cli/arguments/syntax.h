// What a command takes, as plain data for the parser, --help, the manual page and completion.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options.h"

namespace rc::cli {

struct Option {
  std::string_view names;        // "-o,--output", or "INPUT" for an operand
  std::string_view placeholder;  // of its value; a flag and an operand have none
  std::string_view help;
  std::function<void(const std::string&)> store;  // may throw an InputError, to follow the name
  bool repeats = false;
  bool required = false;
  std::vector<std::string> choices;  // values for the tab key to offer

  bool is_operand() const { return !names.starts_with('-'); }
  bool is_flag() const { return placeholder.empty() && !is_operand(); }
  std::string_view short_name() const { return names.substr(0, names.find(',')); }
  std::string_view long_name() const { return names.substr(names.find(',') + 1); }
  std::string listed_names() const;  // "-o, --output"
};

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
  std::string_view epilogue;  // printed as it is
};

struct Syntax {
  std::string_view usage;  // what follows the program's name
  std::string_view description;
  std::vector<OptionGroup> groups;

  // The option that `word` names, as -o or --output do; or null.
  const Option* find(std::string_view word) const;
  bool takes_value(std::string_view word) const;
};

struct CommandWord {
  std::string_view word;  // empty for a render
  Command options;
};

std::vector<CommandWord> command_words();

// Takes the command's word out of the arguments. It may stand anywhere, so that order never
// matters, but in `-o check` it is a value.
CommandWord take_command_word(std::vector<std::string>& arguments);

// Its options store into `command`.
Syntax syntax_of(Command& command);
Syntax render_syntax(RenderOptions& options);
Syntax run_syntax(RunOptions& options);

// Takes the program and its arguments off the end, so that they are never read as ours. They start
// after `--`, or at the first word that is neither an option nor its value.
void take_program(std::vector<std::string>& arguments, RunOptions& options);

std::string help_text(const Syntax& syntax);
std::string manual_page();

// What the last argument, which is being typed, may become; for the scripts in packaging/. The
// first line says what the shell adds: "files", "folders", "nothing", or "program N" if the last N
// arguments are another program's command line. Each further line has a word, a tab and its help.
std::string completions(std::vector<std::string> arguments);

// Stores the arguments. Throws an InputError, which sends the user to `program --help`.
enum class Parsed { stored, help, version };
Parsed parse_arguments(const Syntax& syntax, std::vector<std::string> arguments,
                       const std::string& program);

}  // namespace rc::cli
