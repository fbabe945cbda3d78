// Every command's --help, as one page for man.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/arguments/syntax.h"

namespace rc::cli {
namespace {

constexpr std::string_view page_head = R"(.TH RENDER\-CUBE 1 "" "render-cube )" RENDER_CUBE_VERSION
                                       R"(" "User Commands"
.nh
.ad l
.SH NAME
render\-cube \- headless renderer with the same pixels on every machine
)";

constexpr std::string_view page_foot = R"(.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is set, check and compare print no colours on a terminal.
.TP
.B LP_NUM_THREADS
The threads of Mesa's llvmpipe, in place of \-j.
.TP
.B TMPDIR
Where a GIF's frames wait for its palette.
.SH FILES
Under the installation's prefix:
.TP
.I share/doc/render\-cube/
The full manual, starting with README.md.
.TP
.I share/render\-cube/
Example scenes, shaders and scripts, and scene.schema.json for editors.
.TP
.I lib/render\-cube/
The OpenGL driver, for run.
)";

// Text that troff takes for no request, and sets in characters that a shell understands.
std::string troff(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '\'': escaped += "\\(aq"; break;
      case '`': escaped += "\\(ga"; break;
      case '.': escaped += escaped.empty() || escaped.back() == '\n' ? "\\&." : "."; break;
      default: escaped += c;
    }
  }
  return escaped;
}

std::string usage_line(const Syntax& syntax) {
  return fmt::format("\\fBrender\\-cube\\fR {}\n", troff(syntax.usage));
}

std::string option_entry(const Option& option) {
  if (option.names.empty()) return fmt::format(".br\n{}\n", troff(option.help));
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", troff(option.listed_names()),
                     troff(option.placeholder), troff(option.help));
}

// An option that `earlier` describes in the same words is only named.
std::string command_entries(const Syntax& syntax, const Syntax& earlier) {
  std::string text;
  std::vector<std::string_view> known;
  for (const OptionGroup& group : syntax.groups) {
    std::string entries;
    for (const Option& option : group.options) {
      const Option* same = earlier.find(option.long_name());
      if (same != nullptr && same->help == option.help) {
        known.push_back(option.long_name());
      } else {
        entries += option_entry(option);
      }
    }
    if (!group.epilogue.empty()) entries += fmt::format(".PP\n.EX\n{}.EE\n", troff(group.epilogue));
    if (!entries.empty()) text += fmt::format(".SS \"{}\"\n{}", troff(group.title), entries);
  }
  if (known.empty()) return text;
  return text + ".PP\n" + troff(fmt::format("Described above: {}.\n", fmt::join(known, ", ")));
}

}  // namespace

std::string manual_page() {
  RenderOptions render_options;
  const Syntax render = render_syntax(render_options);
  std::string synopsis = usage_line(render);
  std::string commands;
  for (CommandWord& command : command_words()) {
    const Syntax syntax = syntax_of(command.options);
    synopsis += usage_line(syntax);
    commands += fmt::format(".SH \"COMMAND: {}\"\n{}\n{}", command.word, troff(syntax.description),
                            command_entries(syntax, render));
  }
  return fmt::format("{}.SH SYNOPSIS\n.nf\n{}.fi\n.SH DESCRIPTION\n{}\n{}{}{}", page_head, synopsis,
                     troff(render.description), command_entries(render, {}), commands, page_foot);
}

}  // namespace rc::cli
