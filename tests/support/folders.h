// Where tests find their inputs and put their outputs.
#pragma once

#include <filesystem>
#include <string_view>

namespace rc::test {

std::filesystem::path source_folder();

// The public test files. Only tests tagged [.shared] may call this.
std::filesystem::path shared_folder();

// An empty folder that is removed with its contents.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  // Creates the file, and any folders in its name.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace rc::test
