#include "cli/output/console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/errors.h"
#include "base/text.h"

namespace rc::cli {

void print_output(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
      std::fflush(stdout) != 0) {
    throw OutputError("standard output: cannot write: " + std::generic_category().message(errno));
  }
}

void print_message(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void print_note(std::string_view text) { print_message(printable(text) + '\n'); }

void print_warning(std::string_view text) {
  // It may come while a progress bar shows.
  print_message(fmt::format("{}warning: {}\n", is_interactive(stderr) ? erase_line : "",
                            printable_lines(text)));
}

void print_error(std::string_view text) {
  print_message(fmt::format("error: {}\n", printable_lines(text)));
}

void DistinctWarnings::print(std::span<const std::string> warnings) {
  const std::lock_guard lock(mutex_);
  for (const std::string& warning : warnings) {
    if (printed_.insert(warning).second) print_warning(warning);
  }
}

bool is_interactive(std::FILE* stream) {
  const char* terminal = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 &&
         (terminal == nullptr || terminal != std::string_view("dumb"));
}

}  // namespace rc::cli
