#include "notation/heaps.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "notation/signed_numbers.hpp"

namespace lastmove::notation {
namespace {

void write_out(const Item& item, std::vector<std::int64_t>& numbers) {
  require_64_bits(item);
  const Integer count = item.count();
  if (count + numbers.size() > limits::heaps)
    item.place.fail(fmt::format("too many numbers: a term may have at most {}", limits::heaps));
  for (Integer number = item.first; count > 0 && number <= item.last; ++number)
    numbers.insert(numbers.end(), item.copies.index(), number.small());
}

}  // namespace

std::vector<Integer> read_heaps(TermReader& reader) {
  std::vector<Integer> heaps;
  Integer bits;
  while (const auto item = reader.next_item()) {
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
    reader.reading().budget.require_memory(
        static_cast<double>(((count + heaps.size()) * sizeof(Integer) + bits / 8).small()) * 2);
    for (Integer heap = item->first; count > 0 && heap <= item->last; ++heap) {
      heaps.insert(heaps.end(), item->copies.index(), heap);
    }
  }
  if (heaps.empty()) {
    reader.refuse_stray_word();
    reader.fail("a number must follow the game");
  }
  return heaps;
}

std::vector<Integer> read_heaps(TermReader& reader, std::size_t count) {
  std::vector<Integer> numbers = read_heaps(reader);
  if (numbers.size() != count) {
    reader.refuse_stray_word();
    reader.fail(fmt::format("this game takes {} number{}, not {}", count, count == 1 ? "" : "s",
                            numbers.size()));
  }
  return numbers;
}

std::vector<std::int64_t> read_signed_items(TermReader& reader) {
  Scanner& text = reader.text();
  std::vector<std::int64_t> numbers;
  for (;;) {
    Scanner ahead = text;
    ahead.skip(is_separator);
    const auto item = ahead.peek() == '-' ? read_signed_range(text = ahead) : reader.next_item();
    if (!item) return numbers;
    write_out(*item, numbers);
  }
}

std::vector<std::int64_t> read_signed_list(TermReader& reader) {
  Scanner& text = reader.text();
  std::vector<std::int64_t> numbers;
  do write_out(read_signed_range(text), numbers);
  while (text.accept(','));
  return numbers;
}

}  // namespace lastmove::notation
