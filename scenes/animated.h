#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace rc {

// A plain value, parts of which may follow keyframes. One that doesn't move costs only its copy.
template <class T>
class Animated {
 public:
  using Value = T;
  using Motion = std::function<void(T&, double time)>;

  Animated(T value = T()) : initial_(std::move(value)) {}

  // `motion` is linear between `key_times`.
  Animated(Motion motion, std::vector<double> key_times)
      : motion_(std::move(motion)), key_times_(std::move(key_times)) {
    motion_(initial_, 0);
  }

  bool moves() const { return motion_ != nullptr; }
  const T& initial() const { return initial_; }
  T& initial() { return initial_; }  // to set the parts that don't move

  T at(double time) const {
    T value = initial_;
    if (motion_) motion_(value, time);
    return value;
  }

  // Those of every part, in no order.
  const std::vector<double>& key_times() const { return key_times_; }

  // Whether `holds` is true of the value at the start, or at one of its keys.
  template <class Predicate>
  bool is_ever(Predicate holds) const {
    return holds(initial_) ||
           std::ranges::any_of(key_times_, [&](double time) { return holds(at(time)); });
  }

  // Makes `part` a part of this value: assign(whole, value of the part) puts it in its place.
  template <class Part, class Assign>
  void drive(Animated<Part> part, Assign assign) {
    assign(initial_, part.initial());
    if (!part.moves()) return;
    key_times_.insert(key_times_.end(), part.key_times().begin(), part.key_times().end());
    motion_ = [others = std::move(motion_), part = std::move(part), assign](T& whole, double time) {
      if (others) others(whole, time);
      assign(whole, part.at(time));
    };
  }

  enum class Varies { no, yes };

  // Makes step(value, time) the last thing that happens to the value.
  void then(Motion step, Varies varies = Varies::no) {
    if (!moves() && varies == Varies::no) return step(initial_, 0);
    const auto both = [before = *this, step](T& value, double time) {
      value = before.at(time);
      step(value, time);
    };
    *this = Animated(both, key_times_);
  }

 private:
  T initial_{};
  Motion motion_;
  std::vector<double> key_times_;
};

}  // namespace rc
