#pragma once

#include <utility>

namespace lastmove {

/// Gives a variable another value, for as long as it lives.
template <class T>
class Restored {
 public:
  Restored(T& variable, T value) : variable_(variable), old_(std::exchange(variable, value)) {}
  Restored(const Restored&) = delete;
  Restored& operator=(const Restored&) = delete;
  ~Restored() { variable_ = old_; }

 private:
  T& variable_;
  T old_;
};

}  // namespace lastmove
