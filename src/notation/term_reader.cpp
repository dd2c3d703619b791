#include "notation/term_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/limits.hpp"
#include "core/spelling.hpp"
#include "io/encoding.hpp"
#include "io/input_file.hpp"
#include "notation/number.hpp"
#include "notation/signed_numbers.hpp"

namespace lastmove::notation {
namespace {

// Reads `word =`, or else nothing.
std::string read_key(Scanner& text) {
  Scanner ahead = text;
  std::string key = ahead.word();
  ahead.skip(is_space);
  if (!ahead.accept('=')) return "";
  ahead.skip(is_space);
  text = ahead;
  return key;
}

bool is_lone_digits(Scanner text) {
  if (!is_digit(text.peek())) return false;
  text.skip(is_digit);
  return text.at_end() || is_separator(text.peek());
}

void write_out(const Item& item, std::vector<std::int64_t>& numbers) {
  require_64_bits(item);
  const Integer count = item.count();
  if (count + numbers.size() > limits::heaps)
    item.place.fail(fmt::format("too many numbers: a term may have at most {}", limits::heaps));
  for (Integer number = item.first; count > 0 && number <= item.last; ++number)
    numbers.insert(numbers.end(), item.copies.index(), number.small());
}

}  // namespace

void TermReader::fail_at(const Scanner& place, const std::string& cause) const {
  place.fail(fmt::format("{}, as in '{}'", cause, example_));
}

std::optional<std::string_view> TermReader::next_key(std::initializer_list<std::string_view> keys) {
  text_.skip(is_separator);
  const Scanner place = text_;
  const std::string key = read_key(text_);
  if (key.empty()) {
    const auto* bare = std::ranges::find(keys, Scanner(place).word());
    if (bare != keys.end()) place.fail(fmt::format("write {0} with an equals sign: {0}=…", *bare));
    return std::nullopt;
  }
  const auto* known = std::ranges::find(keys, key);
  if (known == keys.end()) {
    place.fail(fmt::format("unknown key '{}': did you mean {}=?", io::printable(key),
                           nearest_word(key, keys)));
  }
  if (std::ranges::count(keys_given_, key) > 0) place.fail(key + "= is given twice: keep one");
  return keys_given_.emplace_back(*known);
}

bool TermReader::accept_word(std::string_view word) {
  Scanner ahead = text_;
  ahead.skip(is_quote);
  if (ahead.word() != word) return false;
  text_ = ahead;
  return true;
}

Item TermReader::number(const Integer& least) {
  std::optional<Item> only;
  list([&](const Item& item) {
    if (only || !item.is_one_number()) item.place.fail("only one number may stand here");
    if (item.first < least) item.place.fail("this number must be at least " + least.to_string());
    only = item;
  });
  return *only;
}

void TermReader::list(FunctionRef<void(const Item&)> take) {
  const bool enclosed = is_opening(text_.peek());
  if (enclosed) text_.advance();
  const auto skip_inner_space = [&] {
    text_.skip([&](char32_t c) { return enclosed && is_space(c); });
  };
  skip_inner_space();
  if (text_.at_end() || is_space(text_.peek()))
    text_.fail("a value must follow here, with no space");
  for (;;) {
    take(read_item(text_));
    skip_inner_space();
    const Scanner comma = text_;
    if (!text_.accept(',') && !(enclosed && is_digit(text_.peek()))) return;
    skip_inner_space();
    if (text_.at_end() || is_separator(text_.peek())) {
      comma.fail("this list ends in a comma: remove it, or the space after it");
    }
  }
}

std::string TermReader::token() {
  std::string token;
  for (bool bracketed = false; !text_.at_end(); text_.advance()) {
    const char32_t c = text_.peek();
    if (c == (bracketed ? U']' : U'[')) {
      bracketed = !bracketed;
    } else if (is_separator(c) || c == '+') {
      break;
    }
    token += c > ' ' && c <= '~' ? static_cast<char>(c) : '?';
  }
  return token;
}

std::vector<std::int64_t> TermReader::signed_list() {
  std::vector<std::int64_t> numbers;
  do write_out(read_signed_range(text_), numbers);
  while (text_.accept(','));
  return numbers;
}

bool TermReader::yes_or_no() {
  if (accept_word("yes")) return true;
  if (accept_word("no")) return false;
  text_.fail("yes or no is wanted here, not " + text_.quoted_token());
}

Name TermReader::name() {
  const std::vector<Name> all = names();
  if (all.size() > 1)
    all[1].place.fail("only one name may stand here: put one with a comma in double quotes");
  return all[0];
}

std::vector<Name> TermReader::names() {
  std::vector<Name> names;
  do {
    names.push_back(read_name(text_, [](char32_t c) { return is_space(c) || c == ','; }));
    if (names.back().text.empty()) text_.fail("a name must follow here, with no space");
  } while (text_.accept(','));
  return names;
}

std::optional<BoardSize> TermReader::board_size() {
  text_.skip(is_separator);
  Scanner ahead = text_;
  if (!is_digit(ahead.peek())) return std::nullopt;
  Scanner after_digits = text_;
  after_digits.skip(is_digit);
  const bool is_spaced = after_digits.accept(' ');
  if (after_digits.accept('*')
          ? is_lone_digits(after_digits)
          : is_spaced && (after_digits.accept("x ") || after_digits.accept(U'×'))) {
    text_.fail("write the size of a board like 3x4, with an x and no spaces");
  }
  BoardSize size{read_number(ahead)};
  if (!ahead.accept('x') && !ahead.accept('X') && !ahead.accept(U'×')) return std::nullopt;
  size.columns = read_number(ahead);
  if (size.rows == 0 || size.columns == 0)
    text_.fail("a board has at least one row and one column");
  text_ = ahead;
  return size;
}

std::vector<std::string> TermReader::picture(std::string_view cells) {
  const auto is_cell = [&](char32_t c) {
    return c < 0x80 && cells.find(static_cast<char>(c)) != std::string_view::npos;
  };
  std::vector<std::string> rows;
  text_.skip(is_separator);
  if (!is_cell(text_.peek())) return rows;
  do {
    const Scanner start = text_;
    std::string& row = rows.emplace_back();
    for (; is_cell(text_.peek()); text_.advance()) row += static_cast<char>(text_.peek());
    if (!text_.at_end() && !is_separator(text_.peek()) && text_.peek() != '/' &&
        text_.peek() != '+') {
      text_.fail(fmt::format("a picture holds only the characters {} and /", cells));
    }
    if (row.size() != rows[0].size()) {
      start.fail(fmt::format("this row has {} cells, but the first has {}: make them equal",
                             row.size(), rows[0].size()));
    }
  } while (text_.accept('/'));
  text_.skip(is_separator);
  if (is_cell(text_.peek())) text_.fail("put a slash between rows, and no space or new line");
  return rows;
}

Name TermReader::file_name() {
  if (text_.peek() == ':') fail_at(text_, "this game takes nothing after a colon");
  text_.skip(is_space);
  Scanner ahead = text_;
  const bool is_key = !read_key(ahead).empty();
  Name path = read_name(text_, is_space);
  if (is_key)
    fail("the name of a file must follow the game, in double quotes if it holds an equals sign");
  if (path.text.empty() || path.text == "+") fail("the name of a file must follow the game");
  if (path.text == "-") path.place.fail("to read the file from standard input, name /dev/stdin");
  return path;
}

void TermReader::read_file(const Name& path, FunctionRef<void(std::istream&)> read) const {
  if (!reading_.may_open_files)
    path.place.fail("no file may be opened here: choose a game that needs none");
  std::optional<io::InputFile> file;
  try {
    file.emplace(path.text);
    read(file->stream());
  } catch (const InputError& error) {
    if (!file) path.place.fail(error.cause());
    throw FileError(fmt::format("in '{}', {}", io::printable(path.text, 200), error.cause()),
                    error.line(), error.column());
  }
}

std::optional<Item> TermReader::next_item() {
  if (text_.peek() == ':') fail_at(text_, "this game takes nothing after a colon");
  reading_.budget.spend();
  return items_.next();
}

std::vector<Integer> TermReader::heaps() {
  std::vector<Integer> heaps;
  Integer bits;
  while (const auto item = next_item()) {
    const Integer count = item->count();
    if (count + heaps.size() > limits::heaps) {
      item->place.fail(fmt::format("too many heaps: a term may have at most {}", limits::heaps));
    }
    bits += count * bit_length(item->last);
    if (bits * 3 > limits::digits_in_all * 10) {
      item->place.fail(fmt::format("too large: the heaps may have at most {} digits in all",
                                   limits::digits_in_all));
    }
    // Its text needs about as much again.
    reading_.budget.require_memory(
        static_cast<double>(((count + heaps.size()) * sizeof(Integer) + bits / 8).small()) * 2);
    for (Integer heap = item->first; count > 0 && heap <= item->last; ++heap) {
      heaps.insert(heaps.end(), item->copies.index(), heap);
    }
  }
  if (heaps.empty()) {
    refuse_stray_word();
    fail("a number must follow the game");
  }
  return heaps;
}

std::vector<std::int64_t> TermReader::signed_items() {
  std::vector<std::int64_t> numbers;
  for (;;) {
    Scanner ahead = text_;
    ahead.skip(is_separator);
    const auto item = ahead.peek() == '-' ? read_signed_range(text_ = ahead) : next_item();
    if (!item) return numbers;
    write_out(*item, numbers);
  }
}

std::vector<Integer> TermReader::numbers(std::size_t count) {
  std::vector<Integer> numbers = heaps();
  if (numbers.size() != count) {
    refuse_stray_word();
    fail(fmt::format("this game takes {} number{}, not {}", count, count == 1 ? "" : "s",
                     numbers.size()));
  }
  return numbers;
}

void TermReader::refuse_stray_word() {
  Scanner ahead = text_;
  if (!is_letter(text_.peek()) || !read_key(ahead).empty()) return;
  if (ahead.word() == "misere") text_.fail("'misere' goes first, before the game");
  text_.fail(fmt::format("{} is not a number; if it starts another game, put a + before it",
                         text_.quoted_token()));
}

void TermReader::finish() {
  if (text_.peek() == ':') fail_at(text_, "this game takes nothing after a colon");
  text_.skip(is_separator);
  if (text_.at_end() || text_.peek() == '+') return;
  refuse_stray_word();
  if (is_letter(text_.peek())) fail_at(text_, text_.quoted_token() + " is no key of this game");
  if (!keys_given_.empty()) {
    text_.fail(text_.quoted_token() +
               " follows a key: put it before the keys, or join a list with commas");
  }
  fail_at(text_, text_.quoted_token() + " does not belong here");
}

}  // namespace lastmove::notation
