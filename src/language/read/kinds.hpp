// What each name and expression of a chunk may hold. A name may hold whatever is given to it
// anywhere, so the order of the statements plays no part.
#pragma once

#include <map>
#include <span>

#include "language/read/syntax.hpp"
#include "language/tree.hpp"

namespace lastmove::language {

/// A set of these.
using Kinds = unsigned;

namespace kind {

inline constexpr Kinds nil = 1;
inline constexpr Kinds missing = 2;  // a nil that is not expected, as past the end of a list
inline constexpr Kinds no = 4;
inline constexpr Kinds yes = 8;
inline constexpr Kinds number = 16;
inline constexpr Kinds list = 32;  // a table that seems to hold only numbers
inline constexpr Kinds table = 64;
inline constexpr Kinds text = 128;
inline constexpr Kinds function = 256;
inline constexpr Kinds anything = 511;
inline constexpr Kinds truth = no | yes;
inline constexpr Kinds falsy = nil | missing | no;

}  // namespace kind

constexpr bool is_surely(Kinds kinds, Kinds wanted) { return kinds != 0 && (kinds & ~wanted) == 0; }

/// What a name is known to stand for: one of the three.
struct Binding {
  Tree value;
  std::string builtin;
  const Syntax* function = nullptr;
};

/// By the name's place in its chunk.
using Bindings = std::map<std::size_t, Binding>;

class KindsOf {
 public:
  /// Borrows both. The roots are functions that lastmove calls with a position's numbers.
  KindsOf(const Chunk& chunk, const Bindings& bindings, std::span<const std::size_t> roots = {});

  Kinds operator()(const Syntax& expression) const;
  Kinds result_of(const Syntax& function) const { return results_[function.id]; }

  /// Null or empty unless the expression surely stands for one.
  const Syntax* function_in(const Syntax& expression) const;
  std::string_view builtin_in(const Syntax& expression) const;
  std::string_view builtin_called(const Syntax& call) const {
    return call.form == Form::call ? builtin_in(call.parts[0]) : "";
  }

  /// Whether it may give several values, as `...` does.
  bool gives_many(const Syntax& expression) const;
  bool returns_many(const Syntax& function) const { return returns_many_[function.id]; }

 private:
  const Syntax& followed(const Syntax& expression) const;
  Kinds of_chain(const Syntax& chain) const;
  Kinds of_call(const Syntax& call) const;
  Kinds entry_of(const Syntax& table) const;
  Kinds value_at(std::span<const Syntax> values, std::size_t place) const;
  void widen(Kinds& kinds, Kinds more);
  void give(const Syntax& target, Kinds kinds);
  void give_to_parameters(const Syntax& function, FunctionRef<Kinds(std::size_t)> kinds_at);
  void visit(const Syntax& syntax, std::size_t function);
  void visit_assignment(const Syntax& assignment, std::size_t function);
  void visit_call(const Syntax& call, std::size_t function);

  const Chunk& chunk_;
  const Bindings& bindings_;
  std::vector<Kinds> names_;
  std::vector<Kinds> results_;
  std::vector<bool> returns_many_;
  std::map<const Syntax*, Kinds> dots_;  // those of the roots
  bool has_grown_ = false;
};

}  // namespace lastmove::language
