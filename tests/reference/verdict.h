// A backend's picture, held to the reference.
#pragma once

#include <cstdint>
#include <string>

#include "frame/frame.h"
#include "tests/reference/precision.h"

namespace rc::reference {

struct Verdict {
  std::int64_t wrong = 0;  // pixels
  std::string first_wrong;

  // Of the judged pixels that may be other than the background.
  std::int64_t drawn = 0;
  std::int64_t exact = 0;  // only one value is allowed
  std::int64_t tight = 0;  // in each channel, the allowed values are at most one level apart
};

// Skips the pixels in which `picture` equals `trusted`, if there is one.
Verdict judge(const Frame& frame, const Precision& precision, const Image& picture,
              const Image* trusted = nullptr);

}  // namespace rc::reference
