#include "cli/run/recorded_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "base/text.h"

namespace rc::cli {
namespace {

constexpr std::string_view hidden_text = "HIDDEN";

// Such as "--api-key" or "DB_PASSWORD", but not "--keyboard" or "--two-pass".
bool names_secret(std::string_view name) {
  constexpr std::array<std::string_view, 9> endings{"auth",     "authorization", "credentials",
                                                    "key",      "passphrase",    "passwd",
                                                    "password", "secret",        "token"};
  const std::string lower = lower_case(name);
  return std::ranges::any_of(endings, [&](std::string_view end) { return lower.ends_with(end); });
}

// Hides the values of such names before = or :, or after such an option, and a URL's user. The text
// may be a whole script. `is_secret` says whether its first word is such an option's value, and
// then whether the next text's is.
std::string without_secrets(std::string_view text, bool& is_secret) {
  if (std::exchange(is_secret, false)) return std::string(hidden_text);
  std::string kept;
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t end = std::min(text.find_first_of(" \t\n&;=:", next), text.size());
    const std::string_view word = text.substr(next, end - next);
    const std::string_view rest = text.substr(end);
    const bool is_assigned = rest.starts_with('=') || rest.starts_with(':');
    kept += text.substr(next, end + 1 - next);
    next = end + 1;
    if (names_secret(word) && (is_assigned || word.starts_with('-'))) {
      is_secret = rest.empty();
      return is_secret ? kept : kept.append(hidden_text);  // a value may have spaces
    }
    if (const std::size_t at = rest.find_first_of("@/ ", 3);
        rest.starts_with("://") && at != std::string_view::npos && rest[at] == '@') {
      kept += fmt::format("//{}", hidden_text);
      next = end + at;
    }
  }
  return kept;
}

// Wherever a path starts with the folder.
std::string with_folder_as(std::string text, const std::string& folder, std::string_view name) {
  const auto is_of_path = [&](std::size_t i) {
    return i < text.size() && std::string_view(" \t\n\"'=:,;").find(text[i]) == std::string::npos;
  };
  if (folder.size() <= 1) return text;
  for (std::size_t at = 0; (at = text.find(folder, at)) != std::string::npos; ++at) {
    const std::size_t end = at + folder.size();
    if (is_of_path(at - 1) || (is_of_path(end) && text[end] != '/')) continue;
    text.replace(at, folder.size(), name);
  }
  return text;
}

std::string shared_word(const std::string& word) {
  std::error_code ignored;
  const char* home = std::getenv("HOME");
  const std::string relative = with_folder_as(word, std::filesystem::current_path(ignored), ".");
  const std::string text = with_folder_as(relative, home != nullptr ? home : "", "~");
  const bool is_in_home = text != relative && text.starts_with("~/");
  return is_in_home ? "~/" + shell_quote(text.substr(2)) : shell_quote(text);
}

}  // namespace

std::string recorded_command(const RunOptions& options) {
  std::string command;
  bool is_secret = false;
  for (const std::string& word : options.program) {
    if (!command.empty()) command += ' ';
    command += shared_word(without_secrets(word, is_secret));
  }
  return command;
}

std::string recorded_options(const RunOptions& options) {
  std::string text;
  if (options.real_time) text += " --real-time";
  if (options.fps.value_or(60) != 60) text += fmt::format(" --fps {}", *options.fps);
  if (options.seed.value_or(0) != 0) text += fmt::format(" --seed {}", *options.seed);
  if (options.window) text += fmt::format(" --window {}", *options.window);
  if (options.input) text += " --input " + shared_word(*options.input);
  if (!options.claimed_version.empty()) text += " --claim-version " + options.claimed_version;
  return text;
}

}  // namespace rc::cli
