// What the commands that outlive a signal have in common.
#pragma once

namespace rc::cli {

// A closed pipe or a limit on a file's size then makes a write fail, which can be cleaned up and
// reported. A child would inherit this.
void ignore_signals_of_writing();

// Unlike an exit code, this tells a calling shell to stop its loop too.
[[noreturn]] void die_of(int signal_number);

}  // namespace rc::cli
