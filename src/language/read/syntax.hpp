// Lua as it was written: all of the language, with each name resolved, but with no types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"

namespace lastmove::language {

/// The comments name the parts.
enum class Form : std::uint8_t {
  nil,
  truth,
  number,
  string,  // or the name of a field, with no quotes
  dots,
  name,      // `id` is its place in Chunk::names
  index,     // table, key
  call,      // function, the arguments
  method,    // object, the arguments
  function,  // list of names, block; `id` is its place in Chunk::functions
  table,     // the fields
  keyed,     // key, value
  bracket,   // value
  unary,     // value
  chain,     // operands at one precedence, each but the first with its `sign`
  list,
  // Statements, beside calls.
  block,
  local,        // list of names, list of values
  assign,       // list of targets, list of values
  branch,       // condition and block in turns, and perhaps a last block
  while_loop,   // condition, block
  repeat_loop,  // block, condition
  count_loop,   // name, list of values, block
  each_loop,    // list of names, list of values, block
  leave,
  jump,
  label,
  result,  // the values
};

struct Syntax {
  Form form;
  std::string_view text;  // all of it
  std::size_t line;
  std::vector<Syntax> parts;
  std::size_t id = 0;
  std::string_view word;  // a unary operator, or the name of a method or a label
  std::string_view sign;

  /// Without any brackets round it.
  const Syntax& bare() const { return form == Form::bracket ? parts[0].bare() : *this; }
  /// Of a chain; nothing for any other form.
  std::string_view first_sign() const { return form == Form::chain ? parts[1].sign : ""; }
  /// Calls the function with this and then with all that is within it.
  void each(FunctionRef<void(const Syntax&)> visit) const;
  /// Of a numeral that is an integer of 64 bits.
  std::optional<std::int64_t> integer() const;
  /// Whether it makes a mask of bits, and so works on 64-bit words: `(1 << k) - 1`, or beside `&`,
  /// `-x` or `x - 1`.
  bool makes_a_mask(bool is_beside_and) const {
    if (form == Form::unary) return is_beside_and && word == "-";
    return first_sign() == "-" && parts.size() == 2 && parts[1].integer() == 1 &&
           (is_beside_and || parts[0].bare().first_sign() == "<<");
  }
};

/// A local or a global. A member of the library, such as `math.floor`, is a global of its own.
struct Name {
  std::string text;
  bool is_global;
  std::size_t owner;                   // the function that declares it
  std::vector<std::size_t> assigners;  // the function round each assignment to it
  const Syntax* definition = nullptr;  // its value, if it is given only one
};

struct Function {
  std::size_t parent;
  bool takes_more;
  std::string_view keyword;
  const Syntax* syntax = nullptr;

  const std::vector<Syntax>& parameters() const { return syntax->parts[0].parts; }
  const Syntax& body() const { return syntax->parts[1]; }
};

/// A file or an expression. The whole is its first function.
class Chunk {
 public:
  /// Throws InputError if it is nested too deeply or is not Lua. Lua words the second better, so
  /// let it see a user's code first.
  explicit Chunk(std::string text);
  Chunk(const Chunk&) = delete;
  Chunk& operator=(const Chunk&) = delete;

  bool is_within(std::size_t inner, std::size_t function) const {
    return inner == function || (inner != 0 && is_within(functions[inner].parent, function));
  }

  const std::string code;
  std::vector<Name> names;
  std::vector<Function> functions;  // in the order of their keywords
  std::vector<std::string_view> const_marks;
  Syntax root;
};

}  // namespace lastmove::language
