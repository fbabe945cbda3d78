#include "base/process.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <string>
#include <system_error>
#include <thread>

#include "base/files.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

std::string text_in(const FileDescriptor& file) {
  return read_file("/proc/self/fd/" + std::to_string(file.number()));
}

}  // namespace

TEST_CASE("a child gets its words and its files, and its status comes back") {
  Pipe input = open_pipe();
  const FileDescriptor output = open_memory_file("output");
  const FileDescriptor third = open_memory_file("third");
  const pid_t child = start_process({.words = {"sh", "-c", "cat; echo \"$0\" >&3; exit 7", "a  $b"},
                                     .files = {&input.reading, &output, &output, &third}});
  REQUIRE_FALSE(write_all(input.writing.number(), "fed"));
  input.writing.close();
  const int status = wait_for_process(child);
  CHECK(WEXITSTATUS(status) == 7);
  CHECK(text_in(output) == "fed");
  CHECK(text_in(third) == "a  $b\n");
}

TEST_CASE("a program that cannot be run is an error that says why") {
  CHECK_THROWS_WITH(start_process({{"no such program"}}), ContainsSubstring("No such file"));
  CHECK_THROWS_AS(start_process({{"/"}}), std::system_error);
}

TEST_CASE("a child ends with the thread that started it") {
  pid_t child = 0;
  std::thread([&] { child = start_process({{"sleep", "30"}}); }).join();
  const int status = wait_for_process(child);
  CHECK(WTERMSIG(status) == SIGKILL);
}

}  // namespace rc::test
