#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace rc::cli {

// Writes files so that no signal but SIGKILL leaves a temporary one. Ctrl-C, SIGTERM and SIGHUP
// wait for the writes under way, but not for rendering, and then end the process.
class FileWriter {
 public:
  // Make one, before any thread starts: threads inherit the signal mask that it sets.
  FileWriter();

  // The path "-" is standard output. Any thread may call this. Throws OutputError.
  void write(const std::filesystem::path& path, std::string_view bytes) const;

 private:
  struct Gate;
  std::shared_ptr<Gate> gate_;
};

}  // namespace rc::cli
