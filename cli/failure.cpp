#include "cli/failure.h"

#include <new>

#include "core/errors.h"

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
    return {ExitCode::bad_input, error.what()};
  }
}

}  // namespace rc::cli
