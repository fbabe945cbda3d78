#include "cli/arguments/syntax.h"

#include <fmt/format.h>

namespace rc::cli {
namespace {

std::string help_line(const Option& option) {
  const std::string term = fmt::format("{} {}", option.listed_names(), option.placeholder);
  return fmt::format("  {:24}{}\n", term, option.help);
}

}  // namespace

std::string Option::listed_names() const {
  if (short_name() == names) return std::string(names);
  return fmt::format("{}, {}", short_name(), long_name());
}

const Option* Syntax::find(std::string_view word) const {
  if (!word.starts_with('-')) return nullptr;
  for (const OptionGroup& group : groups) {
    for (const Option& option : group.options) {
      if (word == option.short_name() || word == option.long_name()) return &option;
    }
  }
  return nullptr;
}

bool Syntax::takes_value(std::string_view word) const {
  const Option* option = find(word);
  return option != nullptr && !option->is_flag();
}

// CLI11's own layout changes from version to version, and newer ones reflow the examples.
std::string help_text(const Syntax& syntax) {
  std::string text = fmt::format("{}\nUsage: render-cube {}\n", syntax.description, syntax.usage);
  for (const OptionGroup& group : syntax.groups) {
    text += fmt::format("\n{}:\n", group.title);
    for (const Option& option : group.options) text += help_line(option);
    text += group.epilogue;
  }
  return text;
}

}  // namespace rc::cli
