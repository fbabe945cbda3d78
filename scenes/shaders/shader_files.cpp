#include "scenes/shaders/shader_files.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <string>
#include <utility>

#include "base/errors.h"
#include "base/files.h"
#include "base/text.h"
#include "models/confinement.h"

namespace rc {
namespace {

bool is_in_a_word(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

std::size_t length_through(std::string_view text, std::string_view end, std::size_t from) {
  return std::min(text.find(end, from), text.size() - end.size()) + end.size();
}

// Calls visit(words) for the shader and each file that it may include. Returns all that it names.
template <class Visit>
std::vector<std::filesystem::path> visit_sources(const std::filesystem::path& shader,
                                                 const AssetRules& rules, Visit visit) {
  Assets assets = Assets({}, rules).of_model(shader);
  std::vector files{shader};
  std::set seen{models::real_path(shader)};
  const auto search = [&](const std::filesystem::path& path) {
    const std::string text = read_file(path, limits::shader_bytes);
    const std::vector<std::string_view> words = words_of(text);
    visit(words);
    for (std::size_t i = 2; i < words.size(); ++i) {
      if (words[i - 2] != "#" || words[i - 1] != "include" || words[i].size() < 2) continue;
      const auto found = assets.locate(words[i].substr(1, words[i].size() - 2), path);
      if (found && seen.insert(models::real_path(*found)).second) files.push_back(*found);
    }
  };
  for (std::size_t next = 0; next < files.size();) {
    const std::filesystem::path path = files[next++];
    try {
      if (std::error_code ignored; is_regular_file(path, ignored) && assets.may_read(path))
        search(path);
    } catch (const InputError&) {  // compiling it will say why
    }
  }
  files.erase(files.begin());
  return files;
}

}  // namespace

std::optional<shader::Stage> stage_of_file(const std::filesystem::path& path) {
  using enum shader::Stage;
  constexpr std::pair<std::string_view, shader::Stage> extensions[] = {
      {".frag", fragment}, {".fs", fragment}, {".glsl", fragment},
      {".vert", vertex},   {".vs", vertex},   {".geom", geometry}};
  const std::string own = lower_case(path.extension().native());
  for (const auto& [extension, stage] : extensions) {
    if (own == extension) return stage;
  }
  return std::nullopt;
}

std::vector<std::string_view> words_of(std::string_view source) {
  std::vector<std::string_view> words;
  while (!source.empty()) {
    std::size_t length = 1;
    if (source.starts_with("//")) {
      length = length_through(source, "\n", 2);
    } else if (source.starts_with("/*")) {
      length = length_through(source, "*/", 2);
    } else if (static_cast<unsigned char>(source[0]) > ' ') {
      if (source[0] == '"')
        length = std::min(source.find_first_of("\"\n", 1), source.size() - 1) + 1;
      if (is_in_a_word(source[0]))
        length = std::ranges::find_if_not(source, is_in_a_word) - source.begin();
      words.push_back(source.substr(0, length));
    }
    source.remove_prefix(length);
  }
  return words;
}

std::vector<std::filesystem::path> files_included_by(const std::filesystem::path& shader,
                                                     const AssetRules& rules) {
  return visit_sources(shader, rules, [](const auto& /*words*/) {});
}

bool file_mentions(const std::filesystem::path& shader, std::string_view word,
                   const AssetRules& rules) {
  bool is_found = false;
  visit_sources(shader, rules,
                [&](const auto& words) { is_found |= std::ranges::count(words, word) > 0; });
  return is_found;
}

}  // namespace rc
