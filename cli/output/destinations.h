// Where pictures go, and where they must not.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <set>
#include <string_view>
#include <utility>

#include "scenes/scene.h"

namespace rc::cli {

bool has_frame_number(const std::filesystem::path& pattern);

// Puts the number in place of the last run of # in the file's own name, if there is one.
std::filesystem::path frame_path(const std::filesystem::path& pattern, int frame);

// Throws for a terminal, a folder, or a name that promises another format.
void require_png_destination(std::string_view option, const std::filesystem::path& path);

// The files that a command reads, by whatever name or link they are reached.
class InputFiles {
 public:
  void add(const std::filesystem::path& path);

  // The scene's own file and its assets.
  void add(const SceneRequest& request, const Scene& scene);

  // Throws an InputError if it is one of them.
  void protect_from(const std::filesystem::path& output) const;

 private:
  std::set<std::pair<dev_t, ino_t>> identities_;
};

}  // namespace rc::cli
