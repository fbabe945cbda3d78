#include "tests/support/folders.h"

#include <cstdlib>
#include <stdexcept>

#include "base/files.h"

namespace rc::test {

std::filesystem::path source_folder() { return RENDER_CUBE_SOURCE; }

std::filesystem::path shared_folder() {
  const char* folder = std::getenv("RENDER_CUBE_SHARED");
  if (folder == nullptr) throw std::runtime_error("RENDER_CUBE_SHARED is not set");
  return folder;
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "render-cube-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name,
                                           std::string_view content) const {
  write_file(path_ / name, content);
  return path_ / name;
}

}  // namespace rc::test
