// The only file that includes CLI11, which is slow to compile.
#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "base/errors.h"
#include "base/spelling.h"
#include "cli/arguments/syntax.h"

namespace rc::cli {
namespace {

void declare(CLI::App& app, const Option& option) {
  const std::string names(option.names);
  if (option.is_flag()) {
    app.add_flag_callback(names, [&option] { option.store(""); });
    return;
  }
  const CLI::callback_t store = [&option](const CLI::results_t& values) {
    try {
      if (!option.repeats && values.size() > 1)
        throw InputError("it is given more than once; keep one");
      for (const std::string& value : values) option.store(value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", option.long_name(), error.what()));
    }
    return true;
  };
  CLI::Option* declared = app.add_option(names, store)->required(option.required);
  // A named option takes one value each time, or it would swallow an INPUT that follows.
  if (option.repeats) {
    declared->expected(1, -1)->allow_extra_args(option.is_operand());
  } else if (!option.is_operand()) {
    declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);  // for `store` to refuse
  }
}

void reject_unknown_options(const CLI::App& app) {
  for (const std::string& extra : app.remaining()) {
    if (!extra.starts_with('-') || extra == "-" || extra == "--") continue;
    const std::string name = extra.substr(0, extra.find('='));
    if (name.size() == 2) {  // one letter gives nothing to guess from
      throw InputError(fmt::format("unknown option {}; see {} --help", name, app.get_name()));
    }
    std::vector<std::string> names;
    for (const CLI::Option* option : app.get_options()) {
      if (option->nonpositional()) names.push_back(option->get_name());
    }
    const std::vector<std::string_view> views(names.begin(), names.end());
    throw InputError(fmt::format("unknown option {}; {}", name, suggest(name, views)));
  }
}

void reject_extra_arguments(const CLI::App& app) {
  for (const std::string& extra : app.remaining()) {
    if (extra == "--") continue;
    throw InputError(
        fmt::format("\"{}\" is one argument too many; see {} --help", extra, app.get_name()));
  }
}

}  // namespace

Parsed parse_arguments(const Syntax& syntax, std::vector<std::string> arguments,
                       const std::string& program) {
  CLI::App app("", program);
  app.allow_extras();
  app.set_version_flag("--version", RENDER_CUBE_VERSION);
  for (const OptionGroup& group : syntax.groups) {
    for (const Option& option : group.options) {
      if (option.store) declare(app, option);
    }
  }
  std::ranges::reverse(arguments);  // CLI11 takes them from the back
  try {
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return Parsed::help;
  } catch (const CLI::CallForVersion&) {
    return Parsed::version;
  } catch (const CLI::ParseError& error) {
    reject_unknown_options(app);
    throw InputError(fmt::format("{}; see {} --help", error.what(), program));
  }
  reject_unknown_options(app);
  reject_extra_arguments(app);
  return Parsed::stored;
}

}  // namespace rc::cli
