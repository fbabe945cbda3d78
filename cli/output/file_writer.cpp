#include "cli/output/file_writer.h"

#include <csignal>
#include <mutex>
#include <shared_mutex>
#include <thread>

#include "base/files.h"
#include "cli/output/console.h"
#include "cli/signals.h"

namespace rc::cli {
namespace {

sigset_t stopping_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup ignores SIGHUP, and a script ignores SIGINT for its background jobs.
    struct sigaction inherited {};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  return signals;
}

}  // namespace

struct FileWriter::Gate {
  std::mutex entrance;        // or a stream of new writes could keep a signal waiting
  std::shared_mutex writing;  // shared by the writes under way
};

FileWriter::FileWriter() : gate_(std::make_shared<Gate>()) {
  ignore_signals_of_writing();
  const sigset_t signals = stopping_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals, gate = gate_] {
    int number = 0;
    sigwait(&signals, &number);
    const std::lock_guard no_new_writes(gate->entrance);
    const std::lock_guard no_writes(gate->writing);
    die_of(number);
  }).detach();
}

void FileWriter::write(const std::filesystem::path& path, const Pieces& bytes) const {
  inputs_.protect_from(path);
  if (path == "-") {
    bytes(print_output);
    return;
  }
  std::shared_lock writing(gate_->writing, std::defer_lock);
  // A stream has no temporary file, and may block for ever.
  if (!is_stream(path)) {
    const std::lock_guard entering(gate_->entrance);
    writing.lock();
  }
  write_file(path, bytes);
}

}  // namespace rc::cli
