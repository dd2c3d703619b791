// Rules whose states are sets of bits. Search takes such a state as its key just as it is, and asks
// for all the options at once, so that they can be made and looked up side by side.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>

#include "base/buffer.hpp"
#include "model/result.hpp"
#include "model/rules.hpp"

namespace lastmove {

using Word = std::uint64_t;

/// A state as the table stores it. It has at least one word, and its last is not 0, so padding with
/// zeros cannot make two keys equal.
using Key = std::span<const Word>;

/// The options of one state. Each is a sum of pieces: states that no move joins again. All share
/// three flat buffers, so a list that is reused seldom allocates.
///
/// Search first tries the option whose own cost, with the costs of its unsolved pieces, is least.
/// It finds the values of the cheaper pieces, and asks the costliest only a yes-or-no question.
struct OptionList {
  struct Option {
    std::uint32_t cost;
    std::uint32_t value;  // the xor of the values of the pieces that are too simple to list
  };
  struct Piece {
    std::uint32_t option;
    std::uint32_t begin;  // in `words`
    std::uint32_t length;
  };

  explicit OptionList(std::pmr::memory_resource* memory)
      : options(memory), pieces(memory), words(memory) {}
  virtual ~OptionList() = default;

  /// May be asked whenever the options so far have all their pieces. Four times in five, search is
  /// settled by an option that it has solved already, so rules list the likeliest first and ask.
  virtual bool wants_more() { return true; }

  /// Returns its number.
  [[gnu::always_inline]] std::uint32_t add_option(std::size_t cost) {
    options.push_back({static_cast<std::uint32_t>(cost), 0});
    return static_cast<std::uint32_t>(options.size() - 1);
  }

  /// Pieces may come in any order. Some bit must be set.
  [[gnu::always_inline]] void add_piece(std::uint32_t option, std::span<const Word> bits) {
    while (bits.size() > 1 && bits.back() == 0) bits = bits.first(bits.size() - 1);
    pieces.push_back({option, static_cast<std::uint32_t>(words.size()),
                      static_cast<std::uint32_t>(bits.size())});
    for (const Word word : bits) words.push_back(word);
  }

  Key key(const Piece& piece) const { return {&words[piece.begin], piece.length}; }

  void clear() {
    options.clear();
    pieces.clear();
    words.clear();
  }

  Buffer<Option> options;
  Buffer<Piece> pieces;
  Buffer<Word> words;
};

class BitRules : public Rules {
 public:
  /// Adds the options to an empty list. Only in normal play may a value stand for a piece.
  virtual void list_options(Key state, Play play, Budget& budget, OptionList& list) const = 0;

  /// A guess at how hard a piece is to solve. It only orders the work, so a poor one costs only
  /// time. Sums of these must fit 32 bits.
  virtual std::uint32_t cost_of(Key piece) const = 0;

  /// Offers the options of a list in which no value stands for a piece, the cheapest first.
  bool offer(const OptionList& list, Sink<Option> sink) const;

  bool options(State state, Budget& budget, Sink<Option> sink) const final;
  bool has_small_values() const override { return true; }
  const BitRules* as_bits() const final { return this; }
};

/// Offers the pieces of a list's one option, as the parts of a term.
bool offer_parts(const RulesPtr& rules, const OptionList& list, Sink<Part> sink);

inline Key as_key(State state) {
  return {reinterpret_cast<const Word*>(state.data()), state.size()};
}
inline State as_state(Key key) {
  return {reinterpret_cast<const std::int64_t*>(key.data()), key.size()};
}

}  // namespace lastmove
