// The machine's instructions that take more than a step. Each returns false for a fault.
#include <algorithm>
#include <numeric>

#include "language/helpers.hpp"
#include "language/run/machine.hpp"
#include "math/theory/nim_product.hpp"
#include "math/theory/wythoff.hpp"

namespace lastmove::language {
namespace {

// Rules ask about the same small numbers over and over.
bool is_prime_word(LuaWord n) {
  constexpr std::size_t sieved = 1 << 20;
  if (n < 1000 || n >= LuaWord{sieved}) return n > 1 && is_prime(n);
  static const std::vector<bool> is_composite = [] {
    std::vector<bool> marks(sieved);
    for (std::size_t p = 2; p * p < sieved; ++p) {
      for (std::size_t multiple = p * p; !marks[p] && multiple < sieved; multiple += p)
        marks[multiple] = true;
    }
    return marks;
  }();
  return !is_composite[static_cast<std::size_t>(n)];
}

std::optional<LuaWord> word_power(LuaWord base, LuaWord exponent) {
  if (exponent < 0) return std::nullopt;
  LuaWord result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) return std::nullopt;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return std::nullopt;
  }
  return result;
}

std::optional<LuaWord> combined(Opcode op, LuaWord a, LuaWord b) {
  switch (op) {
    case Opcode::add: return apply_exactly(Op::add, a, b);
    case Opcode::bit_xor: return a ^ b;
    case Opcode::min: return std::min(a, b);
    case Opcode::max: return std::max(a, b);
    default: return a == INT64_MIN || b == INT64_MIN ? std::nullopt : std::optional(std::gcd(a, b));
  }
}

bool give(LuaWord& target, std::optional<LuaWord> result) {
  target = result.value_or(0);
  return result.has_value();
}

}  // namespace

const LuaTable* Machine::table(LuaWord word) const {
  const auto index =
      static_cast<std::uint64_t>(word) - static_cast<std::uint64_t>(word::first_table);
  const LuaWord* const r = &registers_[code_->numbers.size()];
  if (index >= static_cast<std::uint64_t>(r[slot::tables])) return nullptr;
  const auto constants = static_cast<std::size_t>(r[slot::constant_tables]);
  const auto place = static_cast<std::size_t>(index);
  return place < constants ? &code_->constant_table(place) : tables_[place - constants].get();
}

const LuaTable* Machine::sequence(LuaWord word) const {
  const LuaTable* found = table(word);
  return found != nullptr && found->is_sequence() ? found : nullptr;
}

LuaTable* Machine::own_table(LuaWord word) {
  if (!word::is_table(word)) return nullptr;
  const LuaWord index = word - word::first_table;
  const LuaWord constants = *at(slot::constant_tables);
  return index >= constants && index < *at(slot::tables)
             ? tables_[static_cast<std::size_t>(index - constants)].get()
             : nullptr;
}

LuaWord Machine::new_table() {
  const LuaWord index = (*at(slot::tables))++;
  const auto own = static_cast<std::size_t>(index - *at(slot::constant_tables));
  if (own == tables_.size()) {
    tables_.push_back(std::make_unique<LuaTable>());
    table_bytes_ += 2 * sizeof(LuaTable);
    heads_.resize(std::max(heads_.size(), static_cast<std::size_t>(index) + 1));
    *at(slot::heads) = static_cast<LuaWord>(reinterpret_cast<std::uintptr_t>(heads_.data()));
  }
  tables_[own]->clear();
  heads_[static_cast<std::size_t>(index)].length = 0;
  return word::first_table + index;
}

// Nothing is freed during a run. So one that makes much is left to Lua, which collects garbage.
bool Machine::note_change(LuaWord word, std::size_t bytes_before) {
  constexpr std::size_t little = 1 << 16;
  constexpr std::size_t most = 1 << 28;
  const LuaTable& changed = *own_table(word);
  heads_[word::table_index(word)] = {changed.entries().data(),
                                     changed.is_sequence() ? changed.entries().size() : 0};
  table_bytes_ += changed.bytes() - bytes_before;
  return table_bytes_ < little ||
         (table_bytes_ < most && (budget_ == nullptr || table_bytes_ < budget_->memory_left() / 4));
}

bool Machine::perform_slowly(const Instruction& instruction) {
  switch (instruction.op) {
    case Opcode::set:
    case Opcode::append:
    case Opcode::append_all:
    case Opcode::insert:
    case Opcode::remove:
    case Opcode::sort: return change_table(instruction);
    case Opcode::new_table:
    case Opcode::divisors:
    case Opcode::prime_factors:
    case Opcode::keys:
    case Opcode::as_parts: return make_table(instruction);
    case Opcode::length:
    case Opcode::reduce:
    case Opcode::copies:
    case Opcode::require_text: return read_table(instruction);
    case Opcode::put_any:
    case Opcode::put_parts: return add_to_move(instruction);
    default: return calculate(instruction);
  }
}

bool Machine::calculate(const Instruction& instruction) {
  const LuaWord b = *at(instruction.b);
  const LuaWord c = *at(instruction.c);
  LuaWord& a = *at(instruction.a);
  burn(instruction.op == Opcode::is_prime && b >> 20 != 0 ? 512 : 8);
  switch (instruction.op) {
    case Opcode::power: return give(a, word_power(b, c));
    case Opcode::is_prime: return give(a, as_number(is_prime_word(b)));
    case Opcode::nim_product:
      burn(256);
      return give(a, static_cast<LuaWord>(theory::nim_product(static_cast<std::uint64_t>(b),
                                                              static_cast<std::uint64_t>(c))));
    case Opcode::floor_phi: {
      burn(64);
      const Integer product = b < 0 ? Integer() : theory::floor_times_phi<Integer>(b);
      return b >= 0 && product.is_small() && give(a, product.small());
    }
    default: return give(a, combined(instruction.op, b, c));
  }
}

bool Machine::change_table(const Instruction& instruction) {
  const LuaWord word = *at(instruction.b);
  const LuaWord c = *at(instruction.c);
  LuaWord& a = *at(instruction.a);
  LuaTable* const changed = own_table(word);
  if (changed == nullptr) return false;
  const std::size_t before = changed->bytes();
  const bool builds = instruction.op == Opcode::append && instruction.detail != 0;
  if (instruction.op != Opcode::set && !builds && !changed->is_sequence()) return false;
  std::vector<LuaWord>& entries = changed->sequence();
  const LuaWord length = std::ssize(entries);
  switch (instruction.op) {
    case Opcode::set:
      if (c == word::nil || c == word::some_text) return false;
      if (instruction.detail != 0 && (c < 1 || c > length + 1)) return false;
      changed->set(c, a);
      break;
    case Opcode::append:
      if (!builds && c == word::nil) return false;
      builds ? changed->append(c) : changed->set(length + 1, c);
      break;
    case Opcode::append_all: {
      const LuaTable* more = sequence(c);
      if (more == nullptr) return false;
      entries.insert(entries.end(), more->entries().begin(), more->entries().end());
      burn(more->entries().size() / 4);
      break;
    }
    case Opcode::insert:
      if (c < 1 || c > length + 1 || a == word::nil) return false;
      entries.insert(entries.begin() + static_cast<std::ptrdiff_t>(c - 1), a);
      burn(entries.size() / 4);
      break;
    case Opcode::remove: {
      const LuaWord place = instruction.detail != 0 ? length : c;
      if (place < 1 || place > length) return false;
      a = entries[static_cast<std::size_t>(place - 1)];
      entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(place - 1));
      burn(static_cast<std::size_t>(length - place) / 4);
      break;
    }
    default:
      if (!std::ranges::all_of(entries, word::is_number)) return false;
      std::ranges::sort(entries);
      burn(8 * entries.size());
  }
  return note_change(word, before);
}

bool Machine::make_table(const Instruction& instruction) {
  const LuaWord b = *at(instruction.b);
  const LuaTable* const given = table(b);
  const LuaWord word = *at(instruction.a) = new_table();
  LuaTable& made = *own_table(word);
  const std::size_t before = made.bytes();
  burn(4);
  switch (instruction.op) {
    case Opcode::new_table: break;
    case Opcode::keys:
      if (given == nullptr) return false;
      given->list_keys(made);
      break;
    case Opcode::as_parts: {
      if (word::is_text(b) && (instruction.detail & may_be_label) != 0) break;
      if (given == nullptr || !given->is_sequence()) return false;
      const std::vector<LuaWord>& entries = given->entries();
      const bool seems_several =
          given->other_keys() == 0 && std::ranges::all_of(entries, word::is_table);
      if ((instruction.detail & is_several) != 0 ||
          (seems_several && (instruction.detail & may_be_several) != 0)) {
        made.sequence() = entries;
        if (!entries.empty() && word::is_text(entries.back()) &&
            (instruction.detail & is_several) != 0)
          made.sequence().pop_back();
      } else {
        made.append(b);
      }
      break;
    }
    default:
      if (b < 1) return false;
      (instruction.op == Opcode::divisors ? list_divisors : list_prime_factors)(b, *budget_,
                                                                                made.sequence());
      burn(64);
  }
  burn(made.entries().size());
  return note_change(word, before);
}

std::optional<LuaWord> Machine::copies_of(LuaWord part) const {
  const LuaTable* const found = sequence(part);
  if (found == nullptr) return std::nullopt;
  if (found->other_keys() == 0) return 1;
  const LuaWord times = found->get(word::times);
  return found->other_keys() == 1 && times >= 0 ? std::optional(times) : std::nullopt;
}

bool Machine::read_table(const Instruction& instruction) {
  const LuaWord b = *at(instruction.b);
  LuaWord& a = *at(instruction.a);
  const auto can_be_joined = [](LuaWord piece) {
    return word::is_number(piece) || word::is_text(piece);
  };
  if (instruction.op == Opcode::copies) return give(a, copies_of(b));
  if (instruction.op == Opcode::require_text && instruction.detail == 0) return can_be_joined(b);
  const LuaTable* const list = sequence(b);
  if (list == nullptr) return false;
  const std::vector<LuaWord>& entries = list->entries();
  if (instruction.op == Opcode::length) return give(a, std::ssize(entries));
  burn(entries.size());
  if (instruction.op == Opcode::require_text) return std::ranges::all_of(entries, can_be_joined);
  const auto op = static_cast<Opcode>(instruction.detail);
  const bool needs_one = op == Opcode::min || op == Opcode::max;
  if (needs_one && entries.empty()) return false;
  std::optional<LuaWord> result = needs_one ? entries[0] : 0;
  for (const LuaWord entry : entries) {
    if (!word::is_number(entry) || !(result = combined(op, *result, entry))) return false;
  }
  return give(a, result);
}

bool Machine::put_all(LuaWord list) {
  const LuaTable* const found = sequence(list);
  if (found == nullptr || !std::ranges::all_of(found->entries(), word::is_number)) return false;
  moves_.numbers.insert(moves_.numbers.end(), found->entries().begin(), found->entries().end());
  burn(found->entries().size());
  if (*at(slot::fuel) < 0) refuel();  // which looks at the memory
  return true;
}

bool Machine::add_to_move(const Instruction& instruction) {
  const LuaWord b = *at(instruction.b);
  if (instruction.op == Opcode::put_any) {
    if (word::is_number(b)) moves_.numbers.push_back(b);
    return word::is_number(b) || (word::is_text(b) && instruction.detail != 0) || put_all(b);
  }
  return std::ranges::all_of(table(b)->entries(), [&](LuaWord part) {
    const std::optional<LuaWord> copies = copies_of(part);
    if (!copies || !put_all(part)) return false;
    moves_.parts.push_back({moves_.numbers.size(), static_cast<std::uint64_t>(*copies)});
    return true;
  });
}

}  // namespace lastmove::language
