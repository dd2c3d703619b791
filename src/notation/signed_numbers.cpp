#include "notation/signed_numbers.hpp"

#include "notation/number.hpp"

namespace lastmove::notation {
namespace {

Integer read_signed_number(Scanner& text) {
  const Scanner start = text;
  if (!text.accept('-')) return read_number(text);
  const Scanner digits = text;
  const Integer size = read_number(text);
  if (text.since(digits).find_first_of("+-") != std::string_view::npos)
    start.fail("write a negative number without arithmetic");
  return 0 - size;
}

}  // namespace

Item read_signed_range(Scanner& text) {
  Item item{text, read_signed_number(text)};
  item.last = text.accept("..") ? read_signed_number(text) : item.first;
  if (item.last < item.first)
    item.place.fail(item.place.quoted_token() + " runs backwards: put the smaller number first");
  require_64_bits(item);
  return item;
}

void require_64_bits(const Item& item) {
  if (!item.first.is_small() || !item.last.is_small())
    item.place.fail("too large: a number here must fit 64 bits, so be less than 2^63");
}

}  // namespace lastmove::notation
