// Scene files of random state on random geometry.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "frame/frame.h"

namespace rc::test {

// What a case adds to fixed-function passes over triangles, so that a failure points at its cause.
RC_ENUM(Theme, plain, cutouts, techniques, coordinates, anisotropy, lines, points, outlines,
        targets, shadows, driver_state)

// For each key of the format that was given a named value: the names that it was given, and could
// be.
struct Choices {
  std::map<std::string, std::set<std::string>> taken;
  std::map<std::string, std::set<std::string>> offered;

  void add(const Choices& more) {
    for (const auto& [key, names] : more.taken) taken[key].insert(names.begin(), names.end());
    for (const auto& [key, names] : more.offered) offered[key].insert(names.begin(), names.end());
  }
};

// Writes the scene and its textures into `folder`, and returns the scene's path.
std::filesystem::path write_random_scene(std::uint32_t seed, Theme theme,
                                         const std::filesystem::path& folder, Choices& choices);

// Changes state that an OpenGL program can set and a scene cannot. Returns what it changed.
std::string vary_driver_state(std::uint32_t seed, Frame& frame);

}  // namespace rc::test
