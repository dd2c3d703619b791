// Opens a state: makes its options, looks them all up, and keeps those that are still unsolved.
//
// A lookup is far cheaper than a search, and one solved option may settle the question, so all are
// looked up before any is searched (as in an enhanced transposition cutoff). They are looked up in
// batches, so that their cache misses overlap.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "engines/search/fact.hpp"
#include "engines/search/transposition_table.hpp"

namespace lastmove::search {

// Options wait on the search's stack as words. An option is one word and then its pieces, the
// costliest last; a piece is one word and then its key. The high half of such a word is the number
// of words that follow, and the low half is the option's value so far, or the piece's fact.

class StackedPiece {
 public:
  explicit StackedPiece(Word* head) : head_(head) {}

  static StackedPiece write(Word* head, Key key, Fact fact) {
    *head = Word{key.size()} << 32 | fact.bits();
    for (std::size_t i = 0; i < key.size(); ++i) head[1 + i] = key[i];
    return StackedPiece(head);
  }

  Key key() const { return {head_ + 1, static_cast<std::size_t>(*head_ >> 32)}; }
  Word* end() const { return head_ + 1 + key().size(); }

  /// It stays here, whatever the table drops.
  Fact fact() const { return Fact(static_cast<std::uint32_t>(*head_)); }
  void learn(Fact more) const { *head_ = *head_ >> 32 << 32 | (fact() | more).bits(); }

 private:
  Word* head_;
};

class StackedOption {
 public:
  explicit StackedOption(Word* head) : head_(head) {}

  static StackedOption write(Word* head, std::uint32_t value, std::size_t piece_words) {
    *head = Word{piece_words} << 32 | value;
    return StackedOption(head);
  }

  /// The xor of the values of the pieces that were solved already, and are left out.
  std::uint32_t value() const { return static_cast<std::uint32_t>(*head_); }
  Word* begin() const { return head_ + 1; }
  Word* end() const { return begin() + (*head_ >> 32); }

 private:
  Word* head_;
};

/// For one thread. Borrows the rules and the table.
class Expander final : private OptionList {
 public:
  Expander(const Rules& rules, const TranspositionTable& table, Budget& budget);

  struct Expanded {
    std::uint64_t seen = 0;  // bit n says that an option is known to have the value n
    bool meets_cycle = false;
    std::size_t options = 0;
  };

  /// May stop early once an option is known to have the value `cutoff`, or to reach a cycle.
  Expanded expand(Key state, std::uint32_t cutoff);

  /// After all the options were expanded: the value, if every one of them is solved.
  std::optional<std::uint32_t> value();

  /// The options that `seen` does not account for, in the order to try them.
  std::span<Word> stack(std::pmr::memory_resource& memory);

  /// After `stack`: as Rules::has_small_values, but for a user's rules it is a guess.
  bool suggests_small_values() const { return looks_like_board_ || rules_.has_small_values(); }

  /// The numbers of a state. They are good until the next call.
  State state_of(Key state);

 private:
  struct Lookup {
    std::uint32_t hash;
    Fact fact;
  };
  // The unsolved pieces of an option.
  struct UnsolvedPieces {
    std::uint32_t words;  // that they take on the stack
    std::uint32_t costliest;
    std::uint32_t most_cost;
    std::uint32_t next;  // where on the stack the next one goes
  };

  bool wants_more() override;
  void list_in_batches(Key state);
  void look_up_new_options();
  void sort_options();
  std::uint32_t distance_key(std::uint32_t piece);
  std::uint32_t bits_in(std::uint32_t piece);

  const Rules& rules_;
  const BitRules* bit_rules_ = rules_.as_bits();
  Ending ending_ = rules_.ending();
  const TranspositionTable& table_;
  Budget& budget_;
  Expanded expanded_;
  bool looks_like_board_ = false;
  std::uint32_t cutoff_ = 0;
  Buffer<UnsolvedPieces> unsolved_by_option_{&budget_};  // by option
  Buffer<Lookup> lookups_{&budget_};                     // by piece
  Buffer<std::uint32_t> unsolved_{&budget_};             // the numbers of the unsolved pieces
  Buffer<std::uint64_t> order_{&budget_};   // of options not in `seen`: cost, then number
  Buffer<std::uint8_t> is_seen_{&budget_};  // by value
  std::pmr::vector<std::int64_t> state_{&budget_};
  std::pmr::vector<std::int64_t> other_state_{&budget_};
};

}  // namespace lastmove::search
