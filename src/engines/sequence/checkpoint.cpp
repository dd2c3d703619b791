// Invariant: the file holds the heaps below `saved_`, as values or as a trail. A save of values
// appends, and any other save writes a new file that takes the old one's place in one step. So
// whenever a run is killed, the file is good but for a last block that was cut off.

#include "engines/sequence/checkpoint.hpp"

#include <algorithm>
#include <bit>

#include "engines/sequence/stored_trail.hpp"

namespace lastmove::sequence {
namespace {

using host::checksum;
using host::number_at;
using host::put_number;
using host::size_at;

constexpr std::uint32_t values_version = 1;
constexpr std::uint32_t trail_version = 2;
constexpr std::size_t block_header_bytes = 24;
constexpr std::size_t block_values = 1 << 16;

// Each block is as narrow as its own values allow. Its head has a checksum of its own, so that a
// damaged count is not taken for a block that was cut off.
std::string block_of(const Values& values, std::size_t first, std::size_t count) {
  Value bits = 0;
  for (std::size_t i = 0; i < count; ++i) bits |= values[first + i];
  const std::size_t width = bits <= UINT8_MAX ? 1 : bits <= UINT16_MAX ? 2 : 4;
  std::string body;
  for (std::size_t i = 0; i < count; ++i) put_number(values[first + i], width, body);

  std::string head;
  put_number(first, 8, head);
  put_number(count, 4, head);
  put_number(width, 4, head);
  put_number(checksum(body), 4, head);
  return host::sealed(head) + body;
}

// A move leaves at most three smaller heaps. So a value is at most the number of ways to do that,
// and at most one more than earlier values can xor to. The generators size their tables by it.
bool may_come_next(Value value, std::uint64_t heap, Value largest) {
  if (value <= largest) return true;
  // So that the cube cannot overflow. It is still above every value.
  heap = std::min<std::uint64_t>(heap, 1 << 16);
  return value <= heap * heap * heap && value <= std::bit_ceil(std::uint64_t{largest} + 1);
}

}  // namespace

ValueCheckpoint::ValueCheckpoint(const std::string& path, const Rules& rules, bool outcomes)
    : file_(path, "values", trail_version, rules.definition() + (outcomes ? " --outcomes" : "")),
      takes_(rules.take_and_break()) {}

void ValueCheckpoint::refuse_block(std::uint64_t offset) const {
  file_.refuse(
      msg("is damaged: its first {0} bytes hold {1} good values, and a copy cut to {0} "
          "bytes will resume",
          offset, saved_));
}

void ValueCheckpoint::load(LongTable& table, std::uint64_t most, Budget& budget,
                           const Notes& notes) {
  const std::uint64_t offset = file_.first_block();
  if (file_.version() == values_version) {
    load_values(offset, table, most, budget, notes);
  } else {
    budget.require_memory(2 * static_cast<double>(file_.size()));
    auto stored = read_trail(file_.read(offset, clamped_size(file_.size())), takes_);
    if (!stored) file_.refuse(msg("is damaged"));
    saved_ = stored->trail.known;
    summary_ = std::move(stored->summary);
    table.adopt(std::move(stored->trail), budget);
  }
  if (saved_ > 0) notes.say(msg("resuming: {} has heaps 0 to {}", file_.name(), saved_ - 1));
}

void ValueCheckpoint::load_values(std::uint64_t offset, LongTable& table, std::uint64_t most,
                                  Budget& budget, const Notes& notes) {
  std::vector<Value> values;
  Value largest = 0;
  while (offset > 0 && offset + block_header_bytes <= file_.size()) {
    const std::string head = file_.read(offset, block_header_bytes);
    const std::size_t count = size_at(head, 8);
    const std::size_t width = size_at(head, 12);
    if (!host::is_sealed(head) || number_at(head, 0, 8) != saved_ || count > block_values ||
        (width != 1 && width != 2 && width != 4)) {
      refuse_block(offset);
    }
    const std::string body = file_.read(offset + head.size(), count * width);
    // A short last block is a save that was interrupted, and no damage.
    if (body.size() < count * width) break;
    if (checksum(body) != number_at(head, 16, 4)) refuse_block(offset);

    // Blocks past `most` are checked and counted too, so that a save appends in the right place.
    values.resize(std::min(count, clamped_size(most - std::min(most, saved_))));
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = static_cast<Value>(number_at(body, i * width, width));
      if (takes_ != nullptr && !may_come_next(values[i], saved_ + i, largest)) refuse_block(offset);
      largest = std::max(largest, values[i]);
    }
    if (!values.empty()) table.adopt(values, budget);
    saved_ += count;
    offset += head.size() + body.size();
    budget.spend(2 + count / 64);
  }
  file_.go_on_from(offset, notes);
}

void ValueCheckpoint::save(const LongTable& table, const Summary* summary) {
  const Trail* trail = table.trail();
  if (trail == nullptr) return save_values(table.whole()->values());
  // A trail is written whole, so only if it has more heaps, or a longer summary, than the file.
  const auto heaps_in = [](const Summary& some) { return some.next - some.first; };
  const bool sums_more =
      summary != nullptr && (!summary_ || heaps_in(*summary) > heaps_in(*summary_));
  const bool has_trail = file_.version() == trail_version;
  if (trail->known <= saved_ && !(has_trail && sums_more)) return;
  if (sums_more) summary_ = *summary;
  file_.start_again(trail_version, [&] { file_.append(write_trail(*trail, summary_)); });
  saved_ = trail->known;
}

void ValueCheckpoint::save_values(const Values& values) {
  if (saved_ >= values.size()) return;
  const auto append_from = [&](std::uint64_t& next) {
    while (next < values.size()) {
      const std::size_t count = std::min(block_values, values.size() - clamped_size(next));
      file_.append(block_of(values, clamped_size(next), count));
      next += count;
    }
  };
  // A new file, or one that has a trail, is written from heap 0.
  if (file_.version() != values_version) {
    std::uint64_t written = 0;
    file_.start_again(values_version, [&] { append_from(written); });
    saved_ = written;
  }
  append_from(saved_);
  file_.sync();
}

}  // namespace lastmove::sequence
