#include "notation/digit_groups.hpp"

#include <string>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace lastmove::notation {
namespace {

enum class Mark { none, comma, space, hard_space };

// One that a digit follows. Chinese lists have a comma of their own, which is never in a number.
Mark mark_at(const Scanner& text) {
  if (!is_digit(text.next().peek())) return Mark::none;
  const std::string_view typed = text.typed();
  if (typed == "," || typed == "，") return Mark::comma;
  if (typed == " ") return Mark::space;
  return typed == "\u00A0" || typed == "\u202F" || typed == "\u2009" ? Mark::hard_space
                                                                     : Mark::none;
}

// Those that a number ends in, such as the 20 of 1..20.
std::string last_digits(Scanner start, const Scanner& end) {
  for (;; start.advance()) {
    std::string digits = start.digits();
    if (start.rest().size() <= end.rest().size()) return digits;
  }
}

bool can_lead_thousands(std::string_view digits) {
  return !digits.empty() && digits.size() <= 3 && digits[0] != '0';
}

// The groups of digits that one kind of mark joins to a first.
struct Groups {
  Scanner end;
  std::string digits;  // of them all, while they could be thousands
  std::size_t count = 0;
  bool could_be_thousands = can_lead_thousands(digits);

  Groups(std::string first, const Scanner& at_mark) : end(at_mark), digits(std::move(first)) {
    // In India, all groups but the last have two digits.
    std::size_t width = digits.size() < 3 ? 0 : 3;
    std::size_t last = 0;
    for (const Mark mark = mark_at(end); mark_at(end) == mark && count <= limits::digits; ++count) {
      end.advance();
      const std::string group = end.digits();
      if (count > 0 && width == 0) width = mark == Mark::comma && last == 2 ? 2 : 3;
      could_be_thousands = could_be_thousands && (count == 0 || last == width);
      last = group.size();
      if (could_be_thousands) digits += group;
      if (!could_be_thousands && mark != Mark::comma)
        break;  // or a long row would be scanned often
    }
    could_be_thousands = could_be_thousands && last == 3 && digits.size() <= limits::digits;
  }
};

BadInput one_or_several(const Scanner& start, const Scanner& end) {
  return start.error(
      msg("'{}' could be one number or several: write thousands like 1000 or 1_000, or put a "
          "comma and a space between numbers",
          printable(end.since(start))));
}

[[noreturn]] void refuse_decimal_comma(const Scanner& start, const Scanner& end) {
  start.fail(
      msg("'{}' could have a decimal comma: write whole numbers without decimals, and put only "
          "spaces or only commas between them",
          printable(end.since(start))));
}

bool number_follows(Scanner text) {
  text.skip(is_separator);
  return is_digit(text.peek());
}

}  // namespace

std::optional<Integer> read_quoted_thousands(Scanner& text) {
  Scanner at_mark = text;
  std::string first = at_mark.digits();
  if (mark_at(at_mark) == Mark::none || mark_at(at_mark) == Mark::space) return std::nullopt;
  Groups groups(std::move(first), at_mark);
  if (groups.end.accept('.')) groups.end.skip([](char32_t c) { return c == '0'; });
  if (!groups.could_be_thousands || groups.end.peek() != '"') return std::nullopt;
  text = groups.end;
  return Integer::from_digits(groups.digits);
}

void refuse_plain_thousands(const Scanner& start, const Scanner& end) {
  Scanner after = end.next();
  const bool is_apostrophe = end.peek() == '\'';
  if (!is_apostrophe && (after.peek() != '0' || mark_at(end) == Mark::none)) return;
  const std::string group = after.digits();
  const std::string lead = last_digits(start, end);
  if (group.size() == 3 && can_lead_thousands(lead)) throw one_or_several(start, after);
  if (end.peek() != ',' || group != "00" || lead.starts_with('0')) return;
  if (mark_at(after) != Mark::comma) refuse_decimal_comma(start, after);
  throw one_or_several(start, Groups(lead, end).end);
}

void DigitGroups::check(char32_t before, const Scanner& start, const Scanner& end) {
  // Nearly always it shows at a glance that no group of three follows.
  if (const std::string_view rest = end.rest();
      rest.size() < 2 || (rest[0] == ' ' && (rest[1] & 0x80) == 0 && end_of_digits(rest, 1) != 4)) {
    groups_ahead_ = 0;
    return;
  }
  refuse_plain_thousands(start, end);
  if (groups_ahead_ > 0) {
    --groups_ahead_;
    return;
  }
  const Mark mark = mark_at(end);
  if (mark == Mark::none) return;
  const Groups groups(last_digits(start, end), end);
  groups_ahead_ = groups.count;

  // Where other marks stand between the cells of a row, this one is inside a cell.
  const auto is_other_border = [&](char32_t c) {
    return (is_cell_border(c) || c == '"') && c != end.peek();
  };
  const bool is_in_a_cell =
      is_other_border(before) || (is_other_border(groups.end.peek()) && number_follows(groups.end));
  if (mark != Mark::comma) {
    if (groups.could_be_thousands && (is_in_a_cell || mark == Mark::hard_space))
      throw one_or_several(start, groups.end);
  } else if (!groups.could_be_thousands) {
    if (Scanner power = groups.end; groups.count == 1 && (is_in_a_cell || power.accept("E+"))) {
      power.skip(is_digit);
      refuse_decimal_comma(start, power);
    }
    commas_.separate = true;
  } else if (is_in_a_cell) {
    throw one_or_several(start, groups.end);
  } else if (const bool is_a_list = is_opening(before) && is_closing(groups.end.peek());
             !is_a_list && !commas_.doubt) {
    commas_.doubt = one_or_several(start, groups.end);
  }
}

}  // namespace lastmove::notation
