// What the driver has told `run` of a program's requests, and so why it did not draw.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <string>

#include "base/local_socket.h"
#include "base/run_channel.h"

namespace rc::cli {

class DriverLog {
 public:
  // Also reads what follows a refusal.
  void note(const run_channel::Event& event, const LocalSocket& driver);

  bool has_context() const { return has_context_; }

  // The last reason given to each process that got no context afterwards. Empty if there is none.
  std::string refusals() const;

  // For a program that has no context and was refused nothing.
  std::string why_no_request(const std::filesystem::path& program, bool would_start_xvfb) const;

 private:
  bool is_loaded_ = false;
  bool has_context_ = false;
  std::map<pid_t, std::string> refusals_;
};

}  // namespace rc::cli
