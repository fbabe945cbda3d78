// What can be told about a shader's file without compiling it.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "models/assets.h"
#include "shader/linked.h"

namespace rc {

// By its extension, in any letter case. A .glsl file counts as a fragment shader.
std::optional<shader::Stage> stage_of_file(const std::filesystem::path& path);

inline bool is_fragment_shader_file(const std::filesystem::path& path) {
  return stage_of_file(path) == shader::Stage::fragment;
}

// Views of each word, quoted name and other sign of a source, without its comments.
std::vector<std::string_view> words_of(std::string_view source);

// At any depth, and under any condition. What cannot be found is left out.
std::vector<std::filesystem::path> files_included_by(const std::filesystem::path& shader,
                                                     const AssetRules& rules);

// Whether the file has this word, or one that it includes has.
bool file_mentions(const std::filesystem::path& shader, std::string_view word,
                   const AssetRules& rules);

}  // namespace rc
