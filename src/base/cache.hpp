// Proved results that outlive a call, keyed by their type and by what the rules are. A result is in
// use for as long as anyone holds its pointer. The others may be dropped, to make room.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <type_traits>
#include <typeindex>
#include <utility>

#include "base/budget.hpp"

namespace lastmove {

class Cache {
 public:
  /// Null if there is none.
  template <class T>
  std::shared_ptr<T> find(const std::string& rules) const {
    const auto found = entries_.find({typeid(T), rules});
    return found == entries_.end() ? nullptr : std::static_pointer_cast<T>(found->second.result);
  }

  /// Replaces any such result for these rules. A result has `bytes()`, which may grow.
  template <class T>
  std::shared_ptr<T> keep(const std::string& rules, std::shared_ptr<T> result) {
    entries_[{typeid(T), rules}] = {
        std::const_pointer_cast<std::remove_const_t<T>>(result),
        [](const void* kept) -> std::size_t { return static_cast<const T*>(kept)->bytes(); }};
    return result;
  }

  /// If there is none, it keeps one that is made of the arguments.
  template <class T, class... Args>
  std::shared_ptr<T> find_or_make(const std::string& rules, const Args&... arguments) {
    const auto found = find<T>(rules);
    return found ? found : keep(rules, std::make_shared<T>(arguments...));
  }

  /// For work on one result, which may be null. If the others are large it drops those that are not
  /// in use, and it counts the rest against the budget.
  [[nodiscard]] Budget::Reservation make_room(const void* growing, Budget& budget);

 private:
  struct Entry {
    std::shared_ptr<void> result;
    std::size_t (*bytes)(const void*);
  };

  std::size_t bytes_beside(const void* growing) const;

  std::map<std::pair<std::type_index, std::string>, Entry> entries_;
  std::size_t calls_since_measuring_ = 0;
};

/// What a method has to work with.
struct Context {
  Budget& budget;
  Cache& cache;
  /// Set where a user's declared formula may be trusted. Whoever does so says there how far it was
  /// tested.
  std::optional<Message>* assumed = nullptr;
};

}  // namespace lastmove
