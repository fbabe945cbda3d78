// Which command the arguments ask for.
#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/spelling.h"
#include "cli/arguments/syntax.h"

namespace rc::cli {
namespace {

bool takes_value(Command command, std::string_view argument) {
  return syntax_of(command).takes_value(argument);
}

// A bare word that names no file is more likely a slip than an INPUT.
void reject_stray_word(const std::string& word) {
  const bool is_bare = !word.starts_with('-') && word.find_first_of("./") == std::string::npos;
  std::error_code ignored;
  if (!is_bare || word.empty() || std::filesystem::exists(word, ignored)) return;
  const std::vector<std::string_view> techniques = technique_names();
  if (std::ranges::find(techniques, word) != techniques.end()) {
    throw InputError(fmt::format("{0}: no such file; for the technique, write -t {0}", word));
  }
  std::vector<std::string_view> words{"--help", "--version"};
  for (const CommandWord& command : command_words()) words.push_back(command.word);
  throw InputError(fmt::format(
      "{}: no such file or command; {}", word,
      word == "render" ? "rendering needs no command, so leave it out" : suggest(word, words)));
}

// More often than a file has such a name, the value was forgotten.
void reject_options_as_values(const Syntax& syntax, const std::vector<std::string>& arguments) {
  for (std::size_t i = 0; i + 1 < arguments.size() && arguments[i] != "--"; ++i) {
    if (!syntax.takes_value(arguments[i])) continue;
    const std::string& name = arguments[i];
    const std::string& value = arguments[++i];
    if (syntax.find(value.substr(0, value.find('='))) == nullptr) continue;
    const Option& option = *syntax.find(name);
    throw InputError(
        fmt::format("{0} has no value; did you mean {0} {2} {1}? If not, write {3}={1}", name,
                    value, option.placeholder, option.long_name()));
  }
}

// They choose pictures, as the options that the other commands share do, but several at once.
void reject_sweep_and_sheet(std::string_view command, const std::vector<std::string>& arguments) {
  for (const std::string& argument : arguments) {
    const std::string name = argument.substr(0, argument.find('='));
    if (name != "--sweep" && name != "--sheet") continue;
    throw InputError(fmt::format(
        "{} is only for rendering; {}", name,
        name == "--sweep" ? fmt::format("give {} one value with -D", command) : "leave it out"));
  }
}

}  // namespace

std::vector<CommandWord> command_words() {
  // These two are asked whether a scene is sound, so they don't let a material file be missing.
  const SceneRequest strict{.asset_rules = {.needs_material_files = true}};
  CheckOptions check;
  check.scene = strict;
  return {{"compare", CompareOptions()}, {"check", check},
          {"explain", ExplainOptions()}, {"validate", ValidateOptions{.scene = strict}},
          {"info", InfoOptions()},       {"run", RunOptions()}};
}

CommandWord take_command_word(std::vector<std::string>& arguments) {
  for (std::size_t i = 0; i < arguments.size() && arguments[i] != "--"; ++i) {
    for (const CommandWord& command : command_words()) {
      if (arguments[i] != command.word) continue;
      if (i > 0 && (takes_value(RenderOptions(), arguments[i - 1]) ||
                    takes_value(command.options, arguments[i - 1]))) {
        continue;
      }
      arguments.erase(arguments.begin() + i);
      return command;
    }
  }
  return {"", RenderOptions()};
}

Command parse_command_line(std::vector<std::string> arguments) {
  if (arguments.size() == 1 && arguments[0] == "--manual-page") return Notice{manual_page()};
  if (arguments.size() > 1 && arguments[0] == "--complete") {
    return Notice{completions({arguments.begin() + 1, arguments.end()})};
  }
  const auto keep_arguments = [all = arguments](auto& options) {
    if constexpr (requires { options.arguments; }) options.arguments = all;
  };
  CommandWord chosen = take_command_word(arguments);
  std::visit(keep_arguments, chosen.options);
  if (chosen.word.empty() && !arguments.empty()) reject_stray_word(arguments[0]);
  if (auto* run = std::get_if<RunOptions>(&chosen.options)) take_program(arguments, *run);
  const Syntax syntax = syntax_of(chosen.options);
  reject_options_as_values(syntax, arguments);
  if (!chosen.word.empty() && syntax.find("-D") != nullptr)
    reject_sweep_and_sheet(chosen.word, arguments);
  const auto program = fmt::format("render-cube{}{}", chosen.word.empty() ? "" : " ", chosen.word);
  switch (parse_arguments(syntax, std::move(arguments), program)) {
    case Parsed::help: return Notice{help_text(syntax)};
    case Parsed::version: return Notice{"render-cube " RENDER_CUBE_VERSION "\n"};
    default: return chosen.options;
  }
}

}  // namespace rc::cli
