#include "notation/signed_numbers.hpp"

#include "notation/number.hpp"

namespace lastmove::notation {
namespace {

Integer read_signed_number(Scanner& text, Budget* budget) {
  const Scanner start = text;
  if (!text.accept('-')) return read_number(text, budget);
  const Scanner digits = text;
  const Integer size = read_number(text, budget);
  if (text.since(digits).find_first_of("+-") != std::string_view::npos)
    start.fail("write a negative number without arithmetic");
  return 0 - size;
}

}  // namespace

Item read_signed_range(Scanner& text, Budget* budget) {
  Item item{text, read_signed_number(text, budget)};
  item.last = text.accept("..") ? read_signed_number(text, budget) : item.first;
  require_rising(item);
  require_64_bits(item);
  return item;
}

void require_64_bits(const Item& item) {
  if (!item.first.is_small() || !item.last.is_small())
    item.place.fail("too large: a number here must fit 64 bits, so be less than 2^63");
}

}  // namespace lastmove::notation
