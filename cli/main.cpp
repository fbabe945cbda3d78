#include <malloc.h>

#include <cstdlib>
#include <exception>

#include "cli/commands/commands.h"
#include "cli/output/console.h"

namespace rc::cli {
namespace {

// By default glibc hands large blocks back to the kernel, and every frame's buffers would be
// faulted in afresh.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

ExitCode report_failure() {
  const Failure failure = current_failure();
  print_error(failure.message);
  return failure.code;
}

// oneTBB's threads start one another, and throw where nothing can catch it if they cannot.
[[noreturn]] void end_after_stray_exception() {
  if (!std::current_exception()) std::abort();
  std::_Exit(static_cast<int>(report_failure()));
}

struct CommandRunner {
  ExitCode operator()(const Notice& notice) const {
    const FileWriter writer;
    writer.write("-", notice.text);
    return ExitCode::done;
  }

  // The program must not inherit what a FileWriter does to signals.
  ExitCode operator()(const RunOptions& options) const { return run(options); }

  ExitCode operator()(auto options) const {
    const FileWriter writer;
    if constexpr (requires { options.scene; }) {
      options.scene.asset_rules.before_read = [&](const auto& path) { writer.inputs().add(path); };
    }
    if constexpr (requires { run(options); }) {
      return run(options);
    } else {
      return run(options, writer);
    }
  }
};

ExitCode run_program(int argc, char** argv) {
  try {
    std::set_terminate(end_after_stray_exception);
    keep_freed_memory();
    return std::visit(CommandRunner(), parse_command_line({argv + 1, argv + argc}));
  } catch (...) {
    return report_failure();
  }
}

}  // namespace
}  // namespace rc::cli

int main(int argc, char** argv) { return static_cast<int>(rc::cli::run_program(argc, argv)); }
