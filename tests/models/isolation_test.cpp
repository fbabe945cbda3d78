#include "models/assimp/isolation.h"

#include <unistd.h>

#include <array>
#include <csignal>
#include <string>

#include "tests/support/catch.h"

namespace rc::test {
namespace {

using models::IsolatedJob;

std::string misbehave(std::string request) {
  if (request == "crash") std::raise(SIGKILL);
  if (request == "throw") throw std::exception();
  if (request == "starve") throw std::bad_alloc();
  if (request == "hang") std::raise(SIGXCPU);
  return request += request;
}

const IsolatedJob job("render-cube: a test's job", misbehave);
constexpr IsolatedJob::Limits roomy{10, 1 << 30};

}  // namespace

TEST_CASE("an isolated job's reply comes back, and its failures are told apart") {
  const std::string large(300'000, 'x');
  CHECK(job.run(large, roomy).reply == large + large);
  CHECK(job.run("crash", roomy).outcome == IsolatedJob::Outcome::crashed);
  CHECK(job.run("throw", roomy).outcome == IsolatedJob::Outcome::crashed);
  CHECK(job.run("starve", roomy).outcome == IsolatedJob::Outcome::out_of_memory);
  CHECK(job.run("hang", roomy).outcome == IsolatedJob::Outcome::timed_out);
}

TEST_CASE("an isolated job runs with the standard descriptors closed") {
  const std::array saved{dup(0), dup(1), dup(2)};
  for (int i = 0; i < 3; ++i) close(i);
  const std::string reply = job.run("ab", roomy).reply;
  for (int i = 0; i < 3; ++i) {
    dup2(saved[i], i);
    close(saved[i]);
  }
  CHECK(reply == "abab");
}

}  // namespace rc::test
