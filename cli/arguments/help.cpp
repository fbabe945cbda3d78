#include <fmt/format.h>

#include <string>

#include "cli/arguments/syntax.h"

namespace rc::cli {
namespace {

std::string help_line(const Option& option) {
  std::string names(option.names);
  if (const std::size_t comma = names.find(','); comma != std::string::npos) {
    names.insert(comma + 1, " ");
  }
  return fmt::format("  {:24}{}\n", fmt::format("{} {}", names, option.placeholder), option.help);
}

}  // namespace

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
