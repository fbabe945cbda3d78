// What the commands that start a program, or outlive a signal, have in common.
#pragma once

#include <string>
#include <vector>

namespace rc::cli {

// For exec. It points into `words`.
std::vector<char*> argument_vector(std::vector<std::string>& words);

// A closed pipe or a limit on a file's size then makes a write fail, which can be cleaned up and
// reported. A child would inherit this.
void ignore_signals_of_writing();

// Unlike an exit code, this tells a calling shell to stop its loop too.
[[noreturn]] void die_of(int signal_number);

}  // namespace rc::cli
