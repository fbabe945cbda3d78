#include "cli/output/ffmpeg.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <sstream>
#include <system_error>
#include <utility>

#include "base/errors.h"
#include "base/files.h"

namespace rc::cli {
namespace {

// Empties the file as it goes, so that nothing is in memory twice.
std::string take_content(const FileDescriptor& file, std::size_t room = 0) {
  std::string content;
  content.reserve(lseek(file.number(), 0, SEEK_END) + room);
  std::array<char, 1 << 16> piece{};
  while (const ssize_t count = pread(file.number(), piece.data(), piece.size(), content.size())) {
    if (count < 0) throw std::system_error(errno, std::generic_category());
    fallocate(file.number(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, content.size(), count);
    content.append(piece.data(), count);
  }
  return content;
}

}  // namespace

Ffmpeg::Ffmpeg(const std::string& arguments, const FileDescriptor* second_input) {
  Invocation invocation{.files = {&input_.reading, &output_, &messages_}};
  if (second_input != nullptr) invocation.files.push_back(second_input);
  // The output is a file and not "-", since ffmpeg seeks back to write the index.
  std::istringstream line("ffmpeg -nostdin -loglevel error -y " + arguments + " /proc/self/fd/1");
  for (std::string word; line >> word;) invocation.words.push_back(word);
  try {
    child_ = start_process(std::move(invocation));
  } catch (const std::system_error& error) {
    throw OutputError(error.code() == std::errc::no_such_file_or_directory
                          ? "video needs ffmpeg on the PATH; install it (apt install ffmpeg), or "
                            "write frames, as in -o 'frames/####.png'"
                          : "cannot run ffmpeg: " + error.code().message());
  }
  input_.reading.close();
}

Ffmpeg::~Ffmpeg() {
  if (child_ == 0) return;
  kill(child_, SIGKILL);
  wait_for_exit();
}

void Ffmpeg::feed(std::string_view bytes) {
  if (write_all(input_.writing.number(), bytes)) fail(wait_for_exit());
}

std::string Ffmpeg::finish(std::size_t room) {
  const int status = wait_for_exit();
  std::string output = status == 0 ? take_content(output_, room) : "";
  if (output.empty()) fail(status);
  return output;
}

int Ffmpeg::wait_for_exit() {
  input_.writing.close();
  return wait_for_process(std::exchange(child_, 0));
}

void Ffmpeg::fail(int status) const {
  constexpr std::size_t longest = 1000;
  std::string said = take_content(messages_).substr(0, longest);
  while (said.ends_with('\n')) said.pop_back();
  throw OutputError(fmt::format("ffmpeg failed ({} {}){}{}",
                                WIFSIGNALED(status) ? "signal" : "exit code",
                                WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
                                said.empty() ? "" : ": ", said));
}

}  // namespace rc::cli
