#include "cli/run/xvfb.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <optional>
#include <string>
#include <system_error>

#include "base/files.h"
#include "base/process.h"
#include "cli/output/console.h"
#include "cli/run/driver_settings.h"

namespace rc::cli {
namespace {

std::string path_in_proc(const FileDescriptor& file) {
  return fmt::format("/proc/{}/fd/{}", getpid(), file.number());
}

// An Xauthority file, which keeps other users off the display. Its entry is for any family of
// addresses, with no address and no display number; each field follows its length.
FileDescriptor new_authority() {
  using namespace std::string_literals;
  std::string cookie(16, ' ');
  if (getentropy(cookie.data(), cookie.size()) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  FileDescriptor file = open_memory_file("Xauthority");
  write_all(file.number(), "\xFF\xFF\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10"s + cookie);
  return file;
}

// Xvfb writes it, and a line break, once it takes clients.
std::optional<std::string> read_display_number(const FileDescriptor& pipe) {
  constexpr int most_milliseconds = 60'000;
  std::string number;
  pollfd source{pipe.number(), POLLIN};
  for (char c = 0; poll(&source, 1, most_milliseconds) > 0 && read(source.fd, &c, 1) > 0;) {
    if (c == '\n') return number;
    number += c;
  }
  return std::nullopt;
}

}  // namespace

void start_xvfb() try {
  if (const char* display = std::getenv("DISPLAY"); display != nullptr && *display != '\0') return;
  static const FileDescriptor authority = new_authority();
  const FileDescriptor nothing(open("/dev/null", O_RDONLY));
  const FileDescriptor log = open_memory_file("Xvfb");
  Pipe ready = open_pipe();
  // It listens only on an abstract socket, so that it leaves no file even if it is killed. It would
  // reset whenever its last client left, and turn away the next.
  start_process(
      {.words = {"Xvfb", "-displayfd", "3", "-auth", path_in_proc(authority), "-screen", "0",
                 "1280x1024x24", "-nolisten", "tcp", "-nolisten", "unix", "-noreset", "-s", "0"},
       .files = {&nothing, &log, &log, &ready.writing}});
  ready.writing.close();
  if (const auto number = read_display_number(ready.reading)) {
    set_variables({{"DISPLAY", ":" + *number}, {"XAUTHORITY", path_in_proc(authority)}});
    unsetenv("WAYLAND_DISPLAY");
  } else {
    print_warning("Xvfb did not start, so the program can open no window:\n" +
                  read_file(path_in_proc(log)));
  }
} catch (const std::system_error& error) {
  if (error.code() == std::errc::no_such_file_or_directory) return;
  print_warning("Xvfb did not start, so the program can open no window: " + error.code().message());
}

}  // namespace rc::cli
