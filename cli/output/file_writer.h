#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "base/files.h"
#include "cli/output/input_files.h"

namespace rc::cli {

// Every output of every command goes through here, so that none replaces a file that the run reads,
// and no signal but SIGKILL leaves a temporary one. Ctrl-C, SIGTERM and SIGHUP wait for the writes
// under way, but not for rendering, and then end the process.
class FileWriter {
 public:
  // Make one, before any thread starts: threads inherit the signal mask that it sets.
  FileWriter();

  // A command adds each file that it reads, before it writes anything that could be that file.
  InputFiles& inputs() const { return inputs_; }

  // The path "-" is standard output. Any thread may call this. Throws an OutputError, or an
  // InputError for one of the inputs.
  void write(const std::filesystem::path& path, std::string_view bytes) const {
    write(path, one_piece(bytes));
  }
  void write(const std::filesystem::path& path, const Pieces& bytes) const;

 private:
  struct Gate;
  std::shared_ptr<Gate> gate_;
  mutable InputFiles inputs_;
};

}  // namespace rc::cli
