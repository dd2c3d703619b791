// A file of rules. Its program must list the moves that Lua lists, and a table must have the values
// that follow from those.
#include <algorithm>
#include <set>
#include <sstream>

#include "engines/dense/tables.hpp"
#include "harness.hpp"
#include "language/lua/rule_file.hpp"

namespace lastmove::fuzz {
namespace {

using Part = std::vector<std::int64_t>;

// In no order, since `pairs` has none.
class MoveSet final : public Moves {
 public:
  std::set<std::multiset<Part>> all;

 private:
  void add(std::span<const Numbers> parts, std::string_view label) override {
    add_copies(parts, {}, label);
  }
  void add_copies(std::span<const Numbers> parts, std::span<const std::uint64_t> times,
                  std::string_view /*label*/) override {
    std::multiset<Part> move;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      for (auto copies = times.empty() ? 1 : times[i] % 2; copies > 0; --copies)
        move.emplace(parts[i].begin(), parts[i].end());
    }
    if (all.size() < 10'000) all.insert(move);
  }
};

void check_value(const dense::DenseTables& tables, const Part& position, const MoveSet& moves,
                 const std::string& code) {
  const auto value = tables.known(position, dense::Goal::values);
  if (!value || moves.all.size() == 10'000) return;
  std::set<std::uint32_t> values;
  for (const auto& move : moves.all) {
    std::uint32_t total = 0;
    for (const Part& part : move) {
      const auto own = tables.known(part, dense::Goal::values);
      require(own.has_value(), "a table has the options of what it has solved", code);
      total ^= *own;
    }
    values.insert(total);
  }
  std::uint32_t least = 0;
  while (values.contains(least)) ++least;
  require(least == *value, "a table has the least value that no option has", code);
}

void check_file(const std::string& bytes, Budget& budget) {
  std::istringstream input(bytes);
  const std::string code = language::read_code(input, budget, "");
  language::RuleFile file(code, Part{3, 5}, budget, Notes());
  const language::TypedProgram* program = file.compiled_moves(budget).program();
  if (program == nullptr || file.length() > 3) return;
  const Part numbers{7, 4, 5};
  const Part position(
      numbers.begin(),
      numbers.begin() + static_cast<std::ptrdiff_t>(file.takes_more() ? 3 : file.length()));
  MoveSet compiled;
  const auto accepts = [&](std::size_t length) {
    return length == file.length() || file.takes_more();
  };
  if (!file.compiled_moves(budget).list_moves(position, accepts, budget, compiled)) return;
  // Lua refuses a few things that do no harm here, such as an order that is not strict.
  MoveSet in_lua;
  file.list_moves(position, budget, in_lua);
  require(compiled.all == in_lua.all, "a program lists the moves that Lua lists", code);
  Cache cache;
  dense::DenseTables tables(*program, false);
  const std::array corners{State(position)};
  if (tables.prepare(corners, 1000, dense::Goal::values, {budget, cache}))
    tables.reach(position, dense::Goal::values, 1, {budget, cache});
  check_value(tables, position, in_lua, code);
}

}  // namespace

void rules(const std::string& bytes) {
  Budget budget({.seconds = 0.3, .megabytes = 64});
  unless_refused([&] { return attempt([&] { check_file(bytes, budget); }); });
}

}  // namespace lastmove::fuzz
