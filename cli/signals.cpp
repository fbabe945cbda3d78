#include "cli/signals.h"

#include <csignal>
#include <cstdlib>

namespace rc::cli {

void ignore_signals_of_writing() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void die_of(int signal_number) {
  std::signal(signal_number, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal_number);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal_number);
  std::_Exit(128 + signal_number);  // a container's first process survives its own signals
}

}  // namespace rc::cli
