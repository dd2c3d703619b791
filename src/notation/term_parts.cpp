#include "notation/term_parts.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "host/files.hpp"
#include "notation/items.hpp"

namespace lastmove::notation {
namespace {

struct Extent {
  std::size_t heaps = 0;
  std::size_t digits = 0;
};

void require_heaps_within_limit(const Integer& count, const Scanner& place) {
  if (count > limits::heaps)
    place.fail(
        msg("too many heaps: a term may have at most {}", limits::heaps).due_to(Cause::limit));
}

void require_digits_within_limit(const Integer& count, const Scanner& place) {
  if (count > limits::digits_in_all) {
    place.fail(msg("too large: the heaps may have at most {} digits in all", limits::digits_in_all)
                   .due_to(Cause::limit));
  }
}

// Of the plain numbers that a text begins with. Counting them is many times as fast as reading
// them, and takes no memory.
Extent extent_of_plain_start(std::string_view text) {
  Extent extent;
  bool has_quotes = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    at = end_of_digits(text, at);
    const char after = at < text.size() ? text[at] : ' ';
    if (!is_separator(static_cast<unsigned char>(after))) break;
    has_quotes = has_quotes || after == '"';
    extent.heaps += at > start && !(has_quotes && after == ',') ? 1U : 0U;  // "1,234" is one
    extent.digits += at - start;
  }
  return extent;
}

// Refuses at once what is plainly too long. Returns how many heaps there are at least.
std::size_t look_ahead(const Scanner& text) {
  if (text.rest().size() < limits::heaps) return 0;
  const Extent extent = extent_of_plain_start(text.rest());
  require_heaps_within_limit(extent.heaps, text);
  require_digits_within_limit(extent.digits, text);
  return extent.heaps;
}

class DigitCounter {
 public:
  std::size_t operator()(const Integer& number) {
    if (number.is_small()) return fmt::format_int(number.small()).size();
    const std::size_t most = clamped_size(std::uint64_t{bit_length(number)} * 30103 / 100000 + 1);
    if (most != digits_) least_ = Integer::power(10, (digits_ = most) - 1);
    return number < least_ ? most - 1 : most;
  }

 private:
  std::size_t digits_ = 1;
  Integer least_ = 1;  // that has so many
};

void write_out(const Item& item, std::vector<std::int64_t>& numbers, TermReader& reader) {
  require_64_bits(item);
  const Integer count = item.count();
  if (count + numbers.size() > limits::heaps)
    item.place.fail(
        msg("too many numbers: a term may have at most {}", limits::heaps).due_to(Cause::limit));
  reader.hold(2 * sizeof(std::int64_t) * count.index());
  reader.reading().budget.spend(1 + count.index() / 64);
  for (Integer number = item.first; count > 0 && number <= item.last; ++number)
    numbers.insert(numbers.end(), item.copies.index(), number.small());
}

bool is_lone_digits(Scanner text) {
  if (!is_digit(text.peek())) return false;
  text.skip(is_digit);
  return text.at_end() || is_separator(text.peek());
}

}  // namespace

Message count_of_numbers(std::size_t count) {
  return {count == 1 ? phrase("{} number") : phrase("{} numbers"), count};
}

std::vector<Integer> read_heaps(TermReader& reader) {
  Budget& budget = reader.reading().budget;
  std::vector<Integer> heaps;
  const std::size_t expected = look_ahead(reader.place());
  budget.require_memory(static_cast<double>(expected * sizeof(Integer)));
  heaps.reserve(expected);
  DigitCounter digits_of;
  Integer digits;
  while (const auto item = reader.next_item()) {
    const Integer count = item->count();
    require_heaps_within_limit(count + heaps.size(), item->place);
    digits += count * digits_of(item->last);
    require_digits_within_limit(digits, item->place);
    reader.hold(2 * count.index() * byte_size(item->last));  // its text needs about as much again
    budget.spend(count.index() * word_count(item->last) / 64);
    for (Integer heap = item->first; count > 0 && heap <= item->last; ++heap) {
      heaps.insert(heaps.end(), item->copies.index(), heap);
    }
  }
  if (heaps.empty()) {
    reader.refuse_stray_word();
    reader.fail(msg("a number must follow the game"));
  }
  return heaps;
}

std::vector<Integer> read_heaps(TermReader& reader, std::size_t count) {
  std::vector<Integer> numbers = read_heaps(reader);
  if (numbers.size() != count) {
    reader.refuse_stray_word();
    reader.fail(msg("this game takes {}, not {}", count_of_numbers(count), numbers.size()));
  }
  reader.has_a_fixed_count();
  return numbers;
}

std::vector<std::int64_t> read_signed_items(TermReader& reader) {
  Scanner& text = reader.text();
  look_ahead(text);
  std::vector<std::int64_t> numbers;
  for (;;) {
    Scanner ahead = text;
    ahead.skip(is_separator);
    const auto item = ahead.peek() == '-'
                          ? read_signed_range(text = ahead, &reader.reading().budget)
                          : reader.next_item();
    if (!item) return numbers;
    write_out(*item, numbers, reader);
  }
}

std::vector<std::int64_t> read_signed_list(TermReader& reader) {
  Scanner& text = reader.text();
  std::vector<std::int64_t> numbers;
  do {
    const Item item = read_signed_range(text, &reader.reading().budget);
    refuse_plain_thousands(item.place, text);
    write_out(item, numbers, reader);
  } while (text.accept(','));
  return numbers;
}

std::optional<BoardSize> read_board_size(TermReader& reader) {
  Scanner& text = reader.text();
  text.skip(is_separator);
  if (!is_digit(text.peek())) return std::nullopt;
  Scanner after_digits = text;
  after_digits.skip(is_digit);
  const bool is_spaced = after_digits.accept(' ');
  if (after_digits.accept('*')
          ? is_lone_digits(after_digits)
          : is_spaced && (after_digits.accept("x ") || after_digits.accept(U'×'))) {
    text.fail(msg("write the size of a board like 3x4, with an x and no spaces"));
  }
  Scanner ahead = text;
  BoardSize size{read_number(ahead, &reader.reading().budget)};
  if (!ahead.accept('x') && !ahead.accept('X') && !ahead.accept(U'×')) return std::nullopt;
  size.columns = read_number(ahead, &reader.reading().budget);
  if (size.rows == 0 || size.columns == 0)
    text.fail(msg("a board has at least one row and one column"));
  text = ahead;
  return size;
}

std::vector<std::string> read_picture(TermReader& reader, std::string_view cells) {
  Scanner& text = reader.text();
  const auto is_cell = [&](char32_t c) {
    return c < 0x80 && cells.find(static_cast<char>(c)) != std::string_view::npos;
  };
  std::vector<std::string> rows;
  text.skip(is_separator);
  if (!is_cell(text.peek())) return rows;
  do {
    const Scanner start = text;
    std::string& row = rows.emplace_back();
    reader.hold(2 * sizeof(std::string));
    for (; is_cell(text.peek()); text.advance()) {
      if (row.size() % 1024 == 1023) reader.hold(2048);
      reader.reading().budget.spend();
      row += static_cast<char>(text.peek());
    }
    if (!text.at_end() && !is_separator(text.peek()) && text.peek() != '/' && text.peek() != '|' &&
        text.peek() != '+') {
      text.fail(msg("a picture holds only the characters {} and /", cells));
    }
    if (row.size() != rows[0].size()) {
      start.fail(msg("this row is {} wide, but the first is {}: make them equal", row.size(),
                     rows[0].size()));
    }
  } while (text.accept('/') || text.accept('|'));
  text.skip(is_separator);
  if (is_cell(text.peek())) text.fail(msg("put a slash between rows, and no space or new line"));
  return rows;
}

TypedName read_file_name(TermReader& reader) {
  Scanner& text = reader.text();
  reader.refuse_parameter();
  text.skip(is_space);
  const bool is_key = reader.is_at_key();
  TypedName path = read_name(text, is_space);
  if (is_key)
    reader.fail(msg(
        "the name of a file must follow the game, in double quotes if it holds an equals sign"));
  if (path.text.empty() || path.text == "+")
    reader.fail(msg("the name of a file must follow the game"));
  if (path.text == "-")
    path.place.fail(msg("to read the file from standard input, name /dev/stdin"));
  return path;
}

void read_file(const TypedName& path, const Reading& reading,
               FunctionRef<void(std::istream&)> read) {
  if (!reading.may_open_files)
    path.place.fail(
        msg("no file may be opened here: choose a game that needs none").due_to(Cause::forbidden));
  std::optional<host::InputFile> file;
  try {
    file.emplace(path.text);
    read(file->stream());
  } catch (const InputError& error) {
    if (!file) path.place.fail(why(error));
    throw FileError(msg("in '{}', {}", printable(path.text, 200), why(error))
                        .due_to(why(error).cause().value_or(Cause::file)),
                    error.line(), error.column());
  }
}

}  // namespace lastmove::notation
