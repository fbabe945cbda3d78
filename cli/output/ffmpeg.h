#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

namespace rc::cli {

// One run of ffmpeg, from a pipe to a file that lives only in memory: whatever stops either
// process, nothing partial is left on disk. Each function throws an OutputError, for the caller to
// say which output it concerns.
class Ffmpeg {
 public:
  // The arguments end with the output's options, and read from "-".
  explicit Ffmpeg(const std::vector<std::string>& arguments);
  ~Ffmpeg();
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;

  void feed(std::string_view bytes);

  // Ends the input, and returns the output.
  std::string finish();

 private:
  class Descriptor {
   public:
    Descriptor() = default;
    ~Descriptor() { reset(); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    int get() const { return number_; }
    void reset(int number = -1);

   private:
    int number_ = -1;
  };

  int wait_for_exit();
  [[noreturn]] void fail(int status) const;

  Descriptor input_;
  Descriptor output_;
  Descriptor messages_;
  pid_t child_ = 0;
};

}  // namespace rc::cli
