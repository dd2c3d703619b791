// A program as instructions on numbered registers.
//
// Each local has one register for the whole run, and registers are reused as scopes end. A function
// saves those that it uses and restores them as it returns. That is all that recursion needs, and
// an inner function finds the locals round it where they always are.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "language/tree.hpp"

namespace lastmove::language {

/// The constants have the negative ones, and these come next.
using Register = std::int32_t;

namespace slot {

inline constexpr Register heads = 0;   // the address of a TableHead for each table
inline constexpr Register tables = 1;  // how many there are
inline constexpr Register stack_start = 2;
inline constexpr Register stack_top = 3;
inline constexpr Register stack_end = 4;
inline constexpr Register fuel = 5;
inline constexpr Register result = 6;
inline constexpr Register constant_tables = 7;  // how many
inline constexpr Register first_variable = 8;

}  // namespace slot

/// Unless a comment says otherwise, a is given the result of the operation on b and c.
enum class Opcode : std::uint8_t {
  // These go to the instruction a.
  jump,
  if_equal,
  if_unequal,
  if_less,
  if_at_least,
  if_greater,
  if_at_most,
  if_below,
  if_not_below,
  if_true,
  if_false,
  if_number,
  call,
  // These save or restore the registers from a up to b.
  enter,
  go_back,

  finish,
  fault,
  tick,            // counts `detail` turns of a loop
  require_number,  // of b
  copy,
  add,  // this and the next two wrap round with `detail`

  subtract,
  multiply,
  divide,
  modulo,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,

  min,
  max,
  isqrt,
  popcount,
  trailing_zeros,
  bit_length,
  load,
  store,  // a goes to the entry c at the address b
  get,
  set,  // a goes to the key c of the table b, which with `detail` must stay a sequence
  length,
  // The rest take long enough that native code calls for them.
  gcd,
  power,
  floor_phi,
  nim_product,
  is_prime,
  divisors,
  prime_factors,
  reduce,  // the table b, by the operation `detail`
  new_table,
  append,      // c to b; `detail` says that a nil takes a place
  append_all,  // likewise
  insert,      // a at the place c of b
  remove,
  sort,
  keys,
  copies,
  as_parts,
  require_text,  // of b, or with `detail` of its entries
  put,           // the number b, in the part that is being made
  put_any,       // likewise, or a list, or with `detail` a label
  put_parts,     // each table in the list b
  end_part,      // with b copies
  end_move,
};

struct Instruction {
  Opcode op;
  std::uint8_t detail;
  Register a;
  Register b;
  Register c;
};

constexpr bool is_jump(Opcode op) { return op <= Opcode::call; }

/// Native code has the steps of one move interpreted in one call.
constexpr bool go_together(Opcode first, Opcode second) {
  return first >= Opcode::put && first != Opcode::end_move && second >= Opcode::put;
}

/// What native code sees of a table.
struct TableHead {
  const LuaWord* entries;
  std::uint64_t length;  // or 0 if it is no plain sequence
};

struct Code {
  std::vector<Instruction> instructions;
  std::vector<std::size_t> lines;  // of the source, for each; or 0
  std::vector<LuaWord> numbers;    // the constant registers, from -1 down
  std::shared_ptr<const Constants> constants;
  std::vector<LuaTable> own_tables;  // which are constants too, and come after those
  Register variables = 0;            // how many
  Register registers = 0;            // that are not constants
  bool has_calls = false;

  LuaWord constant_at(Register place) const {
    return numbers[static_cast<std::size_t>(-1 - place)];
  }
  std::size_t given_tables() const { return constants ? constants->tables.size() : 0; }
  std::size_t constant_tables() const { return given_tables() + own_tables.size(); }
  const LuaTable& constant_table(std::size_t index) const {
    return index < given_tables() ? constants->tables[index] : own_tables[index - given_tables()];
  }
};

/// The result is of the tree's type, with 1 or 0 for a condition.
std::shared_ptr<const Code> compile(const TypedProgram& program);

}  // namespace lastmove::language
