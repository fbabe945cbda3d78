// Starting another program. What fails here throws std::system_error.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <string>
#include <utility>
#include <vector>

namespace rc {

// An open file that a child gets only if its Invocation says so.
class FileDescriptor {
 public:
  // Takes what open() or the like has just returned, -1 included.
  explicit FileDescriptor(int opened);
  FileDescriptor(FileDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~FileDescriptor() { close(); }

  int number() const { return number_; }
  void close();

 private:
  int number_;
};

struct Pipe {
  FileDescriptor reading;
  FileDescriptor writing;
};

Pipe open_pipe();
FileDescriptor open_memory_file(const char* name);

struct Invocation {
  std::vector<std::string> words;
  const char* program = nullptr;  // if it is not the first word, which is sought on the PATH
  std::vector<const FileDescriptor*> files;  // its descriptors 0, 1 and so on, in place of ours
  sigset_t blocked_signals{};                // in place of those that this thread blocks
};

// The child is killed when the calling thread ends, by whatever means. So it never outlives us.
pid_t start_process(Invocation invocation);

// Returns the status, as waitpid() gives it.
int wait_for_process(pid_t child);

}  // namespace rc
