// The values of a run of any length: in a ValueTable while they fit in memory, and then in a
// Window.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engines/sequence/value_table.hpp"
#include "engines/sequence/window.hpp"

namespace lastmove::sequence {

/// After OutOfReach it is still good, and can be extended again.
class LongTable {
 public:
  /// In numbers of values.
  struct WindowPolicy {
    std::uint64_t from = UINT64_MAX;   // from here on it does not wait for memory to run out
    std::uint64_t until = UINT64_MAX;  // past here it never begins
  };

  /// As for a ValueTable.
  explicit LongTable(const RulesPtr& rules, std::size_t threads = 1, Values known = {},
                     bool outcomes = false);

  void set_window_policy(WindowPolicy policy) { policy_ = policy; }

  /// Exactly one of these is not null.
  const ValueTable* whole() const { return window_ ? nullptr : &table_; }
  const Trail* trail() const { return window_ ? &window_->trail() : nullptr; }

  std::uint64_t known() const { return window_ ? window_->known() : table_.values().size(); }
  const std::optional<Repetition>& period() const { return window_ ? period_ : table_.period(); }
  bool can_prove_period() const { return table_.can_prove_period(); }

  /// Goes on until `count` heaps are known or a period is proved.
  void extend(std::uint64_t count, Budget& budget);
  void look_for_proof(Budget& budget);

  // What an earlier run found: its next values, or its trail.
  void adopt(std::span<const Value> stored, Budget& budget);
  void adopt(Trail trail, const Budget& budget);

  /// As ValueTable::list, but it may list fewer. Returns false if it must be called again for any.
  bool list(std::uint64_t first, std::size_t count, std::vector<Value>& listed);

  /// None, if some are forgotten.
  Values release_values() && { return std::move(table_).release_values(); }

  /// Turns to a window, if the rare heaps ended long enough ago. A shape is for tests.
  bool forget(Budget& budget, std::optional<Window::Shape> shape = {});

 private:
  bool has_run_out_of_memory(FunctionRef<void()> work, Budget& budget);
  void recall(Budget& budget);

  RulesPtr rules_;
  std::size_t threads_;
  WindowPolicy policy_;
  std::uint64_t whole_until_ = 0;  // a window failed just before
  ValueTable table_;
  std::unique_ptr<Window> window_;
  std::optional<Repetition> period_;  // the window's
};

}  // namespace lastmove::sequence
