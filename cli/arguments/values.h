// The values that options take. Each parser throws an InputError, to follow the option's name.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "cli/options.h"

namespace rc::cli {

int parse_integer(std::string_view text, int least, int most);
double parse_number(std::string_view text);
double parse_positive(std::string_view text);
int parse_msaa(std::string_view text);
glm::dvec2 parse_view(std::string_view text);
int parse_samples(std::string_view text);
ivec2 parse_size(std::string_view text);
ivec2 parse_pixel(std::string_view text);
Shard parse_shard(std::string_view text);
BackendName parse_backend(std::string_view text);
std::string parse_simd(std::string_view text);
std::filesystem::path parse_path(std::string_view text);
std::filesystem::path parse_folder(std::string_view text);

}  // namespace rc::cli
