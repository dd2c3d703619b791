#include "engines/search/checkpoint.hpp"

#include <utility>
#include <vector>

namespace lastmove::search {
namespace {

using host::number_at;
using host::put_number;

constexpr std::uint32_t search_format = 1;
constexpr std::size_t block_head_bytes = 16;

// Returns false if they are not what `add` writes.
bool read_facts(std::string_view body, FunctionRef<void(Key, Fact)> take) {
  std::vector<Word> key;
  while (body.size() >= 16) {
    const Fact fact(static_cast<std::uint32_t>(number_at(body, 0, 4)));
    const std::size_t length = host::size_at(body, 4);
    if (length == 0 || length >= body.size() / 8) return false;
    key.resize(length);
    for (std::size_t i = 0; i < length; ++i) key[i] = number_at(body, 8 + 8 * i, 8);
    // The table relies on these: see Key and Data.
    if (key.back() == 0 || fact.bits() == 0 || fact.effort() > Fact::most_effort) return false;
    take(key, fact);
    body.remove_prefix(8 + 8 * length);
  }
  return body.empty();
}

}  // namespace

SearchCheckpoint::SearchCheckpoint(const std::string& path, std::string subject)
    : file_(path, "search", search_format, std::move(subject)) {}

void SearchCheckpoint::load(Learn learn, Budget& budget, const Notes& notes) {
  std::vector<std::string> definitions;
  std::uint64_t facts = 0;
  std::uint64_t offset = file_.first_block();
  const auto require = [&](bool is_sound) {
    if (is_sound) return;
    file_.refuse(msg(
        "is damaged after its first {0} bytes, and a copy cut to {0} bytes will resume", offset));
  };
  while (offset > 0 && offset + block_head_bytes <= file_.size()) {
    const std::string head = file_.read(offset, block_head_bytes);
    const std::size_t rules = host::size_at(head, 0);
    const std::size_t length = host::size_at(head, 4);
    // The head has its own checksum, so a damaged length is not mistaken for a cut-off block.
    require(host::is_sealed(head) && rules <= definitions.size());
    if (offset + head.size() + length > file_.size()) break;
    const std::string body = file_.read(offset + head.size(), length);
    require(host::checksum(body) == number_at(head, 8, 4));
    // The first block with a number holds the definition, and later ones hold facts under it.
    if (rules == definitions.size()) {
      definitions.push_back(body);
      numbers_.emplace(body, rules);
      require(numbers_.size() == definitions.size());
    } else {
      require(read_facts(body, [&](Key key, Fact fact) {
        budget.spend();
        ++facts;
        learn(definitions[rules], key, fact);
      }));
    }
    offset += head.size() + length;
  }
  file_.go_on_from(offset, notes);
  if (facts > 0) notes.say(msg("resuming: {} has {} results of search", file_.name(), facts));
}

void SearchCheckpoint::add_block(std::size_t rules, const std::string& body) {
  std::string head;
  put_number(rules, 4, head);
  put_number(body.size(), 4, head);
  put_number(host::checksum(body), 4, head);
  file_.append(host::sealed(head) + body);
  unsynced_bytes_ += body.size();
}

void SearchCheckpoint::add(const std::string& definition, std::span<Word> pieces,
                           const Budget& budget) {
  if (!pieces.empty()) {
    if (!numbers_.contains(definition)) {
      add_block(numbers_.size(), definition);
      numbers_.emplace(definition, numbers_.size());
    }
    std::string body;
    // A stacked piece already has the layout of a fact in the file.
    for (const Word word : pieces) put_number(word, 8, body);
    add_block(numbers_.at(definition), body);
  }
  sync_and_throttle(budget.elapsed());
}

// At most once a second, flushes the file and moves the threshold of effort by one step, so that
// the file grows at about the same rate whatever the game and the machine.
void SearchCheckpoint::sync_and_throttle(double now) {
  constexpr double bytes_a_second = 1 << 17;
  if (now < last_sync_ + 1) return;
  const double rate = static_cast<double>(unsynced_bytes_) / (now - last_sync_);
  if (rate > bytes_a_second && least_effort_ < Fact::most_effort) ++least_effort_;
  if (rate < bytes_a_second / 4 && least_effort_ > 0) --least_effort_;
  file_.sync();
  last_sync_ = now;
  unsynced_bytes_ = 0;
}

}  // namespace lastmove::search
