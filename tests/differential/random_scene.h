// Scene files of random state on random geometry.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace rc::test {

// For each key of the format that was given a named value: the names that it was given, and could
// be.
struct Choices {
  std::map<std::string, std::set<std::string>> taken;
  std::map<std::string, std::set<std::string>> offered;
};

// Writes the scene and its textures into `folder`, and returns the scene's path.
std::filesystem::path write_random_scene(std::uint32_t seed, const std::filesystem::path& folder,
                                         Choices& choices);

}  // namespace rc::test
