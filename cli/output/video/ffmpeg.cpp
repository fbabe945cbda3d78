#include "cli/output/video/ffmpeg.h"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <span>
#include <sstream>
#include <system_error>
#include <utility>

#include "base/errors.h"
#include "base/files.h"

namespace rc::cli {
namespace {

std::string_view read_at(const FileDescriptor& file, std::size_t offset, std::span<char> buffer) {
  const ssize_t count = pread(file.number(), buffer.data(), buffer.size(), offset);
  if (count < 0) throw std::system_error(errno, std::generic_category());
  return {buffer.data(), static_cast<std::size_t>(count)};
}

}  // namespace

Ffmpeg::Ffmpeg(const std::string& arguments, FileDescriptor output,
               const FileDescriptor* second_input)
    : output_(std::make_shared<const FileDescriptor>(std::move(output))) {
  Invocation invocation{.files = {&input_.reading, output_.get(), &messages_}};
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

Pieces Ffmpeg::finish(std::size_t left_out) {
  const int status = wait_for_exit();
  const off_t size = lseek(output_->number(), 0, SEEK_END);
  if (status != 0 || size <= 0) fail(status);
  return [file = output_, end = size - left_out](const auto& take) {
    std::array<char, 1 << 16> buffer{};
    for (std::size_t at = 0; at < end; at += buffer.size()) {
      take(read_at(*file, at, buffer).substr(0, end - at));
    }
  };
}

int Ffmpeg::wait_for_exit() {
  input_.writing.close();
  return wait_for_process(std::exchange(child_, 0));
}

void Ffmpeg::fail(int status) const {
  std::array<char, 1000> buffer{};
  std::string said(read_at(messages_, 0, buffer));
  while (said.ends_with('\n')) said.pop_back();
  throw OutputError(fmt::format("ffmpeg failed ({} {}){}{}",
                                WIFSIGNALED(status) ? "signal" : "exit code",
                                WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
                                said.empty() ? "" : ": ", said));
}

}  // namespace rc::cli
