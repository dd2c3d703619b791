#pragma once

#include <any>
#include <map>
#include <string>

#include "core/budget.hpp"

namespace lastmove {

/// Proved results that outlive a call, keyed by what the rules are.
class Cache {
 public:
  /// The entry for `rules`, made empty on first use. A key always holds the same type.
  template <class T>
  T& entry(const std::string& rules) {
    std::any& slot = entries_[rules];
    if (!slot.has_value()) slot.emplace<T>();
    return std::any_cast<T&>(slot);
  }

 private:
  std::map<std::string, std::any> entries_;
};

/// What a method has to work with.
struct Context {
  Budget& budget;
  Cache& cache;
};

}  // namespace lastmove
