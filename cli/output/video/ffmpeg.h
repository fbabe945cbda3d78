#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "base/files.h"
#include "base/process.h"

namespace rc::cli {

// One run of ffmpeg, from a pipe to a file with no name: whatever stops either
// process, nothing partial is left on disk. Each function throws an OutputError or a
// std::system_error, for the caller to say which output it concerns.
class Ffmpeg {
 public:
  // Spaces part the arguments, which end with the output's options. They read from "-", and may
  // also name `second_input` as /proc/self/fd/3.
  explicit Ffmpeg(const std::string& arguments, FileDescriptor output = open_memory_file("video"),
                  const FileDescriptor* second_input = nullptr);
  ~Ffmpeg();
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;

  void feed(std::string_view bytes);

  // Ends the input, and returns the output but for its last `left_out` bytes.
  Pieces finish(std::size_t left_out = 0);

 private:
  int wait_for_exit();
  [[noreturn]] void fail(int status) const;

  Pipe input_ = open_pipe();
  std::shared_ptr<const FileDescriptor> output_;
  FileDescriptor messages_ = open_memory_file("messages");
  pid_t child_ = 0;
};

}  // namespace rc::cli
