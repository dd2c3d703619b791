// One term as it was typed: game[:parameter] {item} {key=value}. A game pulls what it needs from
// this, in that order, and whatever it leaves is an error.
#pragma once

#include <initializer_list>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "core/context.hpp"
#include "core/function_ref.hpp"
#include "core/notes.hpp"
#include "notation/items.hpp"
#include "notation/names.hpp"

namespace lastmove::notation {

/// What reading has to work with.
struct Reading {
  Budget& budget;
  Notes& notes;
  bool may_open_files = true;
  Cache* opened = nullptr;  // if set, it keeps what files held for the positions that follow
};

/// A fault inside a file that a position names. Its line and column are the file's.
class FileError : public InputError {
 public:
  using InputError::InputError;
};

struct BoardSize {
  Integer rows;
  Integer columns;
};

class TermReader {
 public:
  /// `text` stands just after the game's name, which began at `start`.
  TermReader(Scanner& text, const Scanner& start, std::string_view example, Reading reading)
      : text_(text), start_(start), example_(example), reading_(reading) {}

  const Reading& reading() const { return reading_; }

  /// Before anything is read: whether the term began with the game's name.
  bool is_named() const { return !text_.since(start_).empty(); }

  /// Steps past the colon, if there is one. The parameter is then read as a value.
  bool has_parameter() { return text_.accept(':'); }

  /// Steps past the next `key=`, which must be one of these and not a repeat.
  std::optional<std::string_view> next_key(std::initializer_list<std::string_view> keys);

  // A value, after a colon or a key.
  bool accept_word(std::string_view word);
  Item number(const Integer& least = 0);
  void list(FunctionRef<void(const Item&)> take);
  std::vector<std::int64_t> signed_list();
  bool yes_or_no();
  Name name();
  std::vector<Name> names();
  /// All up to a separator or a plus sign, as ASCII, with any square brackets that open in it.
  std::string token();

  std::optional<Item> next_item();

  /// The items, written out as at least one heap, within the limits.
  std::vector<Integer> heaps();

  /// The items, written out as any count of 64-bit numbers, which may be negative.
  std::vector<std::int64_t> signed_items();

  /// Exactly this many numbers.
  std::vector<Integer> numbers(std::size_t count);

  /// Reads `RxC`, if that comes next.
  std::optional<BoardSize> board_size();

  /// Reads rows of these characters, of one length and between slashes, if they come next.
  std::vector<std::string> picture(std::string_view cells);

  Name file_name();

  /// Opens the file for `read`, and names it in the errors of that.
  void read_file(const Name& path, FunctionRef<void(std::istream&)> read) const;

  /// Throws an InputError at the start of the term, with the game's example as the mend.
  [[noreturn]] void fail(const std::string& cause) const { fail_at(start_, cause); }
  [[noreturn]] void fail_at(const Scanner& place, const std::string& cause) const;
  const Scanner& place() const { return text_; }
  /// For a game that reads the start of its term in a way of its own.
  Scanner& text() { return text_; }

  /// Checks that only a plus sign, or nothing, is left.
  void finish();

 private:
  void refuse_stray_word();

  Scanner& text_;
  const Scanner start_;
  std::string_view example_;
  Reading reading_;
  ItemList items_{text_, reading_.notes};
  std::vector<std::string_view> keys_given_;
};

}  // namespace lastmove::notation
