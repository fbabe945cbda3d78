#pragma once

namespace rc::gl {

// What GL was last told about one piece of state, so that it isn't told twice. It starts out
// unknown, and each frame has fresh ones: no frame relies on what an earlier one left behind.
template <class T>
class Cached {
 public:
  // Records the value, and says whether GL has to hear of it.
  bool change(const T& value) {
    if (known_ && value_ == value) return false;
    known_ = true;
    value_ = value;
    return true;
  }

  void forget() { known_ = false; }

 private:
  bool known_ = false;
  T value_{};
};

}  // namespace rc::gl
