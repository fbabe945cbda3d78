#include "models/named_files.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>
#include <set>

#include "base/errors.h"
#include "base/text.h"
#include "models/formats/text.h"
#include "models/source.h"

namespace rc {
namespace models {
namespace {

using FileNames = std::set<std::string>;
using Paths = std::vector<std::filesystem::path>;

constexpr std::size_t longest_name = 4096;

// What follows each `key`, for as long as a name could be.
std::vector<std::string_view> texts_after(std::string_view key, std::string_view bytes) {
  std::vector<std::string_view> texts;
  while (const void* found = memmem(bytes.data(), bytes.size(), key.data(), key.size())) {
    bytes.remove_prefix(static_cast<const char*>(found) + key.size() - bytes.data());
    texts.push_back(bytes.substr(0, longest_name));
  }
  return texts;
}

std::string_view up_to(std::string_view ends, std::string_view text) {
  return text.substr(0, text.find_first_of(ends));
}

void add_uri(std::string_view uri, FileNames& names) {
  names.emplace(uri);
  names.insert(without_percent_escapes(uri));
}

// Names may have spaces, and options or a comment may stand on either side, so any run of words
// could be one.
void add_runs_of_words(std::string_view line, FileNames& names) {
  constexpr std::size_t most_words = 40;
  std::vector<std::string_view> words;
  while (words.size() < most_words && !trimmed(line).empty()) words.push_back(take_word(line));
  for (std::size_t last = 0; last < words.size(); ++last) {
    for (std::size_t first = 0; first <= last; ++first) {
      names.emplace(unquoted({words[first].begin(), words[last].end()}));
    }
  }
}

FileNames names_in_lines(std::string_view key, std::string_view text) {
  FileNames names;
  for (const std::string_view rest : texts_after(key, text)) {
    add_runs_of_words(up_to("\r\n", rest), names);
  }
  return names;
}

FileNames names_in_mtl(std::string_view text) {
  FileNames names;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    const std::string keyword = lower_case(take_word(line));
    const bool is_map = keyword.starts_with("map_") || keyword == "bump" || keyword == "norm" ||
                        keyword == "disp" || keyword == "decal" || keyword == "refl";
    if (is_map) add_runs_of_words(line, names);
  }
  return names;
}

FileNames names_in_gltf(std::string_view bytes) {
  constexpr std::size_t json_start = 20;  // of a GLB, behind its length
  if (bytes.starts_with("glTF") && bytes.size() >= json_start) {
    bytes = bytes.substr(json_start, read_little_endian<std::uint32_t>(bytes.data() + 12));
  }
  FileNames names;
  for_each_json_string(bytes, [&](std::string_view key, const std::string& value) {
    if (key == "uri") add_uri(value, names);
  });
  return names;
}

FileNames names_in_collada(std::string_view text) {
  FileNames names;
  for (const std::string_view tag : {"<init_from>", "<ref>"}) {
    for (const std::string_view rest : texts_after(tag, text)) {
      std::string uri(trimmed(up_to("<", rest)));
      for (std::size_t at = 0; (at = uri.find("&amp;", at)) != std::string::npos;) {
        uri.erase(++at, 4);
      }
      add_uri(uri.starts_with("file://") ? uri.substr(7) : uri, names);
    }
  }
  return names;
}

// The property's value is `: "name"` as text, and S, a length and the name in binary.
FileNames names_in_fbx(std::string_view bytes) {
  FileNames names;
  for (const std::string_view key : {"FileName", "Filename"}) {
    for (const std::string_view rest : texts_after(key, bytes)) {
      if (rest.size() > 5 && rest[0] == 'S') {
        names.emplace(rest.substr(5, read_little_endian<std::uint32_t>(rest.data() + 1)));
      } else if (rest.starts_with(':')) {
        names.emplace(up_to("\"", rest.substr(rest.find('"') + 1)));
      }
    }
  }
  return names;
}

// Chunk A300 has its length, and then a name that ends in a zero.
FileNames names_in_3ds(std::string_view bytes) {
  using namespace std::string_view_literals;
  FileNames names;
  for (const std::string_view rest : texts_after("\0\xA3"sv, bytes)) {
    if (rest.size() > 4 && rest.substr(2, 2) == "\0\0"sv) {
      names.emplace(up_to("\0"sv, rest.substr(4)));
    }
  }
  return names;
}

struct SearchRules {
  bool has_tails = false;  // as for find_side_file()

  // Of a text that is searched some lines at a time, so that it is never all in memory.
  std::size_t chunk_bytes = std::string_view::npos;
};

class NameSearch {
 public:
  NameSearch(const std::filesystem::path& model, const AssetRules& rules)
      : assets_(Assets(model.parent_path(), rules).of_model(model)) {}

  template <class FindNames>
  Paths files_in(const std::filesystem::path& file, FindNames find_names, SearchRules rules = {}) {
    Paths files;
    try {
      if (!assets_.may_read(file)) return {};
      const FileBytes bytes = to_utf8(FileBytes::open(file));
      for (std::string_view rest = bytes.view(); !rest.empty();) {
        const std::string_view chunk = rest.substr(0, rest.find('\n', rules.chunk_bytes));
        rest.remove_prefix(chunk.size());
        for (const std::string& name : find_names(chunk)) add(name, file, rules.has_tails, files);
        bytes.done_with(chunk);
      }
    } catch (const InputError&) {  // loading it will say why
    }
    return files;
  }

 private:
  void add(std::string_view name, const std::filesystem::path& named_by, bool has_tails,
           Paths& files) try {
    for (const auto& file :
         {assets_.locate(name, named_by), find_side_file(assets_, name, named_by, has_tails)}) {
      if (file) files.push_back(*file);
    }
  } catch (const InputError&) {  // an ambiguous name must not hide the others
  }

  Assets assets_;
};

}  // namespace

Paths files_of_gltf(const std::filesystem::path& model, const AssetRules& rules) {
  return NameSearch(model, rules).files_in(model, names_in_gltf);
}

Paths files_of_collada(const std::filesystem::path& model, const AssetRules& rules) {
  return NameSearch(model, rules).files_in(model, names_in_collada, {.has_tails = true});
}

Paths files_of_fbx(const std::filesystem::path& model, const AssetRules& rules) {
  return NameSearch(model, rules).files_in(model, names_in_fbx, {.has_tails = true});
}

Paths files_of_3ds(const std::filesystem::path& model, const AssetRules& rules) {
  return NameSearch(model, rules).files_in(model, names_in_3ds, {.has_tails = true});
}

Paths files_of_ply(const std::filesystem::path& model, const AssetRules& rules) {
  return NameSearch(model, rules).files_in(model, [](std::string_view text) {
    return names_in_lines("TextureFile", text.substr(0, text.find("end_header")));
  });
}

Paths files_of_obj(const std::filesystem::path& model, const AssetRules& rules) {
  NameSearch search(model, rules);
  const auto library_names = [&](std::string_view text) {
    FileNames names = names_in_lines("mtllib", text);
    names.insert(model.stem().string() + ".mtl");
    return names;
  };
  const Paths libraries = search.files_in(model, library_names, {.chunk_bytes = 2 << 20});
  Paths files;
  for (const std::filesystem::path& library : std::set(libraries.begin(), libraries.end())) {
    files.push_back(library);
    std::ranges::move(search.files_in(library, names_in_mtl), std::back_inserter(files));
  }
  return files;
}

}  // namespace models

void for_each_json_string(std::string_view text,
                          const std::function<void(std::string_view, const std::string&)>& visit) {
  const auto skip_past = [&](std::string_view end) {
    const std::size_t at = text.find(end, 2);
    text.remove_prefix(at == std::string_view::npos ? text.size() : at + end.size());
  };
  std::string_view before;
  while (!text.empty()) {
    if (text.starts_with("\"data:")) {
      skip_past("\"");
    } else if (text.starts_with("//") || text.starts_with("/*")) {
      skip_past(text[1] == '/' ? "\n" : "*/");
    } else if (text[0] != '"') {
      text.remove_prefix(1);
    } else {
      std::size_t end = 1;
      while (end < text.size() && text[end] != '"' && text[end] != '\n') {
        end += text[end] == '\\' ? 2 : 1;
      }
      const std::string_view written = text.substr(1, end - 1);
      std::string value(written);
      if (written.find('\\') != std::string_view::npos) {
        const auto parsed = nlohmann::json::parse(text.substr(0, end + 1), nullptr, false);
        if (parsed.is_string()) value = parsed.get<std::string>();
      }
      visit(before, value);
      before = written;
      text.remove_prefix(std::min(end + 1, text.size()));
    }
  }
}

}  // namespace rc
