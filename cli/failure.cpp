#include "cli/failure.h"

#include <new>

namespace rc::cli {

Failure current_failure() {
  try {
    throw;
  } catch (const OutputError& error) {
    return {ExitCode::cannot_write, error.what()};
  } catch (const BackendError& error) {
    return {ExitCode::no_backend, error.what()};
  } catch (const std::bad_alloc&) {
    return {ExitCode::bad_input,
            "out of memory; try a smaller --size, fewer --samples or --jobs, or smaller assets"};
  } catch (const std::exception& error) {
    const std::string message = error.what();
    if (!message.starts_with("pthread_create")) return {ExitCode::bad_input, message};
    return {ExitCode::bad_input, "cannot start a thread; try fewer --jobs (" + message + ")"};
  }
}

}  // namespace rc::cli
