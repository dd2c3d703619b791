#include "notation/term_reader.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"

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

}  // namespace

void TermReader::fail_at(const Scanner& place, const Message& why) const {
  place.fail(msg("{}, as in '{}'", why, example_));
}

void TermReader::refuse_parameter() const {
  if (text_.peek() == ':') fail_at(text_, msg("this game takes nothing after a colon"));
}

bool TermReader::is_at_key() const {
  Scanner ahead = text_;
  return !read_key(ahead).empty();
}

std::optional<std::string_view> TermReader::next_key(std::span<const std::string_view> keys) {
  text_.skip(is_separator);
  const Scanner place = text_;
  const std::string key = read_key(text_);
  if (key.empty()) {
    const auto bare = std::ranges::find(keys, Scanner(place).word());
    if (bare != keys.end()) place.fail(msg("write {0} with an equals sign: {0}=…", *bare));
    return std::nullopt;
  }
  const auto known = std::ranges::find(keys, key);
  if (known == keys.end()) {
    const auto near = nearest_word(key, keys);
    place.fail(near ? msg("unknown key '{}': did you mean {}=?", printable(key), *near)
                    : msg("unknown key '{}': this game has {}=", printable(key),
                          fmt::to_string(fmt::join(keys, "=, "))));
  }
  if (std::ranges::count(keys_given_, key) > 0)
    place.fail(msg("{}= is given twice: keep one", key));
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
    if (only || !item.is_one_number()) item.place.fail(msg("only one number may stand here"));
    if (item.first < least) item.place.fail(msg("this number must be at least {}", least));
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
    text_.fail(msg("a value must follow here, with no space"));
  for (;;) {
    hold(sizeof(Item));
    const Item item = read_item(text_, reading_.budget);
    refuse_plain_thousands(item.place, text_);
    take(item);
    skip_inner_space();
    const Scanner comma = text_;
    if (!text_.accept(',') && !(enclosed && is_digit(text_.peek()))) return;
    skip_inner_space();
    if (text_.at_end() || is_separator(text_.peek())) {
      comma.fail(msg("this list ends in a comma: remove it, or the space after it"));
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

bool TermReader::yes_or_no() {
  if (accept_word("yes")) return true;
  if (accept_word("no")) return false;
  text_.fail(msg("yes or no is wanted here, not {}", text_.quoted_token()));
}

TypedName TermReader::name() {
  const std::vector<TypedName> all = names();
  if (all.size() > 1)
    all[1].place.fail(msg("only one name may stand here: put one with a comma in double quotes"));
  return all[0];
}

std::vector<TypedName> TermReader::names() {
  std::vector<TypedName> names;
  do {
    names.push_back(read_name(text_, [](char32_t c) { return is_space(c) || c == ','; }));
    reading_.budget.spend();
    hold(2 * sizeof(TypedName) + names.back().text.size());
    if (names.back().text.empty()) text_.fail(msg("a name must follow here, with no space"));
  } while (text_.accept(','));
  return names;
}

std::optional<Item> TermReader::next_item() {
  refuse_parameter();
  return items_.next(reading_.budget);
}

void TermReader::refuse_stray_word() const {
  if (!is_letter(text_.peek()) || is_at_key()) return;
  if (Scanner(text_).word() == "misere") text_.fail(msg("'misere' goes first, before the game"));
  if (Scanner(text_).word().size() == 1)
    text_.fail(msg("{} is not a number: put one in its place", text_.quoted_token()));
  text_.fail(msg("{} is not a number; if it starts another game, put a + before it",
                 text_.quoted_token()));
}

void TermReader::finish() {
  refuse_parameter();
  if (const auto& item = items_.after_empty_cell(); item && !allows_empty_cells_)
    item->fail(msg("an empty cell stands before this number: write 0 in it, or remove it"));
  text_.skip(is_separator);
  if (text_.at_end() || text_.peek() == '+') return;
  refuse_stray_word();
  if (is_letter(text_.peek()))
    fail_at(text_, msg("{} is no key of this game", text_.quoted_token()));
  if (!keys_given_.empty()) {
    text_.fail(msg("{} follows a key: put it before the keys, or join a list with commas",
                   text_.quoted_token()));
  }
  fail_at(text_, msg("{} does not belong here", text_.quoted_token()));
}

}  // namespace lastmove::notation
