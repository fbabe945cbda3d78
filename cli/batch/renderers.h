#pragma once

#include <mutex>
#include <vector>

#include "cli/batch/backends.h"

namespace rc::cli {

// Backends with their framebuffers, lent for a frame at a time. The one that came back last goes
// out first, so only as many take memory as there are frames in flight.
class Renderers {
 public:
  class Loan {
   public:
    explicit Loan(Renderers& lender);
    ~Loan();
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;

    // The colours are as is_blank() and encode_picture() take them.
    Framebuffer& draw(const Frame& frame);

   private:
    Renderers& lender_;
    int index_;
  };

  explicit Renderers(const Engine& engine);

  // To ask its name, not to draw with.
  const Backend& backend() const { return first_; }

 private:
  Backends backends_;
  const Backend& first_;
  std::vector<Framebuffer> framebuffers_;
  std::mutex mutex_;
  std::vector<int> idle_;
};

}  // namespace rc::cli
