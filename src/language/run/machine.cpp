#include "language/run/machine.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "language/run/native.hpp"

namespace lastmove::language {
namespace {

constexpr std::size_t stack_words = 1 << 17;

LuaWord address_of(const void* place) {
  return static_cast<LuaWord>(reinterpret_cast<std::uintptr_t>(place));
}

template <class T>
T* at_address(LuaWord address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): registers hold addresses as words
  return reinterpret_cast<T*>(static_cast<std::uintptr_t>(address));
}

// Threads share an engine's arrays. Such loads and stores cost no more than plain ones.
template <class T>
LuaWord load_entry(LuaWord address, LuaWord index) {
  return static_cast<LuaWord>(__atomic_load_n(at_address<T>(address) + index, __ATOMIC_RELAXED));
}

template <class T>
void store_entry(LuaWord address, LuaWord index, LuaWord value) {
  __atomic_store_n(at_address<T>(address) + index, static_cast<T>(value), __ATOMIC_RELAXED);
}

LuaWord square_root(LuaWord n) {
  auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(n)));
  if (root * root > static_cast<std::uint64_t>(n)) --root;
  if ((root + 1) * (root + 1) <= static_cast<std::uint64_t>(n)) ++root;
  return static_cast<LuaWord>(root);
}

}  // namespace

Machine::Machine(std::shared_ptr<const Code> code, Tier tier)
    : code_(std::move(code)),
      tier_(tier),
      registers_(code_->numbers.rbegin(), code_->numbers.rend()) {
  registers_.resize(registers_.size() + static_cast<std::size_t>(code_->registers));
  for (std::size_t i = 0; i < code_->constant_tables(); ++i) {
    const LuaTable& each = code_->constant_table(i);
    heads_.push_back({each.entries().data(), each.is_sequence() ? each.entries().size() : 0});
  }
  *at(slot::heads) = address_of(heads_.data());
  *at(slot::constant_tables) = std::ssize(heads_);
  *at(slot::fuel) = full_tank;
  if (!code_->has_calls) return;
  stack_.reset(new LuaWord[stack_words]);
  *at(slot::stack_start) = address_of(stack_.get());
  // A call is checked against this once, and then saves at most all the registers.
  *at(slot::stack_end) =
      address_of(stack_.get()) + 8 * (LuaWord{stack_words} - code_->registers - 2);
}

Machine::~Machine() = default;

void Machine::give_list(std::size_t place, Numbers entries) {
  if (place >= static_cast<std::size_t>(code_->variables)) return;
  if (!std::exchange(has_lists_ready_, true)) *at(slot::tables) = *at(slot::constant_tables);
  const LuaWord made = variable(place) = new_table();
  LuaTable& list = *own_table(made);
  const std::size_t before = list.bytes();
  list.sequence().assign(entries.begin(), entries.end());
  budget_ = nullptr;  // that of the last run may be gone
  note_change(made, before);
  burn(entries.size() / 4);
  has_bad_input_ = has_bad_input_ || !std::ranges::all_of(entries, word::is_number);
}

bool Machine::run(Budget& budget) {
  if (tier_ == Tier::native) make_native_code();
  budget_ = &budget;
  if (!std::exchange(has_lists_ready_, false)) *at(slot::tables) = *at(slot::constant_tables);
  *at(slot::stack_top) = *at(slot::stack_start);
  moves_.numbers.clear();
  moves_.parts.clear();
  moves_.ends.clear();
  if (std::exchange(has_bad_input_, false)) {
    fault_ = code_->instructions.size() - 1;
    return false;
  }
  const std::size_t end = native_ ? native_->run(0, at(0), *this) : interpret<false>(0);
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  burn(8);
  if (*at(slot::fuel) < 0) refuel();
  if (end == finished) return true;
  fault_ = end;
  // Lua is next, and may need the memory.
  if (table_bytes_ > 1 << 20) {
    tables_.clear();
    table_bytes_ = 0;
  }
  return false;
}

void Machine::make_native_code() {
  native_ = NativeCode::of(*code_);
  tier_ = Tier::interpreted;  // if there is none
}

// One tank takes about as long as native code takes to make.
void Machine::refuel() {
  if (tier_ == Tier::by_need) tier_ = Tier::native;
  const auto burnt =
      static_cast<std::uint64_t>(full_tank - std::exchange(*at(slot::fuel), full_tank));
  budget_->spend(burnt / turns_in_a_unit);
  budget_->check();  // since a turn may be long
  // The moves are copied at least once more.
  budget_->require_memory(16.0 * static_cast<double>(moves_.numbers.size() +
                                                     3 * moves_.parts.size() + moves_.ends.size()));
}

bool Machine::has_overflowed() const {
  const Opcode op = code_->instructions[fault_].op;
  return (op >= Opcode::add && op <= Opcode::multiply) || op == Opcode::power ||
         op == Opcode::floor_phi || op == Opcode::reduce;
}

std::optional<std::vector<LuaWord>> Machine::result_list() const {
  const LuaTable* list = sequence(result());
  if (list == nullptr || !std::ranges::all_of(list->entries(), word::is_number))
    return std::nullopt;
  return list->entries();
}

bool Machine::perform_one(Machine* machine, std::size_t place) noexcept {
  try {
    return machine->interpret<true>(place) == finished;
  } catch (...) {
    machine->thrown_ = std::current_exception();
    return false;
  }
}

template <bool just_one>
std::size_t Machine::interpret(std::size_t start) {
  const Instruction* const first = code_->instructions.data();
  LuaWord* const r = at(0);
  for (const Instruction* next = first + start;;) {
    const Instruction& now = *next++;
    const auto here = [&] { return static_cast<std::size_t>(&now - first); };
    const auto go_if = [&](bool holds) {
      if (holds) next = first + now.a;
    };
    const auto bits = [&](Register place) { return static_cast<std::uint64_t>(r[place]); };
    switch (now.op) {
      case Opcode::jump: go_if(true); break;
      case Opcode::if_equal: go_if(r[now.b] == r[now.c]); break;
      case Opcode::if_unequal: go_if(r[now.b] != r[now.c]); break;
      case Opcode::if_less: go_if(r[now.b] < r[now.c]); break;
      case Opcode::if_at_least: go_if(r[now.b] >= r[now.c]); break;
      case Opcode::if_greater: go_if(r[now.b] > r[now.c]); break;
      case Opcode::if_at_most: go_if(r[now.b] <= r[now.c]); break;
      case Opcode::if_below: go_if(bits(now.b) < bits(now.c)); break;
      case Opcode::if_not_below: go_if(bits(now.b) >= bits(now.c)); break;
      case Opcode::if_true: go_if(word::is_true(r[now.b])); break;
      case Opcode::if_false: go_if(!word::is_true(r[now.b])); break;
      case Opcode::if_number: go_if(word::is_number(r[now.b])); break;
      case Opcode::call:
        if (r[slot::stack_top] >= r[slot::stack_end]) return here();
        *at_address<LuaWord>(r[slot::stack_top]) = next - first;
        r[slot::stack_top] += 8;
        go_if(true);
        break;
      case Opcode::enter:
        r[slot::stack_top] =
            address_of(std::copy(r + now.a, r + now.b, at_address<LuaWord>(r[slot::stack_top])));
        break;
      case Opcode::go_back: {
        const LuaWord* const saved =
            at_address<LuaWord>(r[slot::stack_top] -= 8 * (now.b - now.a + 1));
        std::copy_n(saved + 1, now.b - now.a, r + now.a);
        next = first + saved[0];
        break;
      }
      case Opcode::finish: return finished;
      case Opcode::fault: return here();
      case Opcode::tick:
        if ((r[slot::fuel] -= now.detail) >= 0) break;
        refuel();
        // Native code has the same registers, but other places to return to.
        if (tier_ == Tier::native && r[slot::stack_top] == r[slot::stack_start]) {
          make_native_code();
          if (native_) return native_->run(here() + 1, r, *this);
        }
        break;
      case Opcode::require_number:
        if (!word::is_number(r[now.b])) return here();
        break;
      case Opcode::copy: r[now.a] = r[now.b]; break;
      case Opcode::add:
        if (__builtin_add_overflow(r[now.b], r[now.c], &r[now.a]) && now.detail == 0) return here();
        break;
      case Opcode::subtract:
        if (__builtin_sub_overflow(r[now.b], r[now.c], &r[now.a]) && now.detail == 0) return here();
        break;
      case Opcode::multiply:
        if (__builtin_mul_overflow(r[now.b], r[now.c], &r[now.a]) && now.detail == 0) return here();
        break;
      case Opcode::divide:
        if (r[now.c] == 0 || (r[now.c] == -1 && r[now.b] == INT64_MIN)) return here();
        r[now.a] = apply(Op::divide, r[now.b], r[now.c]);
        break;
      case Opcode::modulo:
        if (r[now.c] == 0) return here();
        r[now.a] = apply(Op::modulo, r[now.b], r[now.c]);
        break;
      case Opcode::bit_and: r[now.a] = r[now.b] & r[now.c]; break;
      case Opcode::bit_or: r[now.a] = r[now.b] | r[now.c]; break;
      case Opcode::bit_xor: r[now.a] = r[now.b] ^ r[now.c]; break;
      case Opcode::shift_left: r[now.a] = apply(Op::shift_left, r[now.b], r[now.c]); break;
      case Opcode::shift_right: r[now.a] = apply(Op::shift_right, r[now.b], r[now.c]); break;

      case Opcode::min: r[now.a] = std::min(r[now.b], r[now.c]); break;
      case Opcode::max: r[now.a] = std::max(r[now.b], r[now.c]); break;
      case Opcode::isqrt:
        if (r[now.b] < 0) return here();
        r[now.a] = square_root(r[now.b]);
        break;
      case Opcode::popcount: r[now.a] = std::popcount(bits(now.b)); break;
      case Opcode::trailing_zeros: r[now.a] = std::countr_zero(bits(now.b)); break;
      case Opcode::bit_length: r[now.a] = 64 - std::countl_zero(bits(now.b)); break;
      case Opcode::load:
        r[now.a] = now.detail == 1   ? load_entry<std::uint8_t>(r[now.b], r[now.c])
                   : now.detail == 2 ? load_entry<std::uint16_t>(r[now.b], r[now.c])
                   : now.detail == 4 ? load_entry<std::uint32_t>(r[now.b], r[now.c])
                                     : load_entry<std::uint64_t>(r[now.b], r[now.c]);
        break;
      case Opcode::store:
        now.detail == 1   ? store_entry<std::uint8_t>(r[now.b], r[now.c], r[now.a])
        : now.detail == 2 ? store_entry<std::uint16_t>(r[now.b], r[now.c], r[now.a])
        : now.detail == 4 ? store_entry<std::uint32_t>(r[now.b], r[now.c], r[now.a])
                          : store_entry<std::uint64_t>(r[now.b], r[now.c], r[now.a]);
        break;
      case Opcode::get: {
        const LuaTable* found = table(r[now.b]);
        if (found == nullptr || r[now.c] == word::some_text) return here();
        r[now.a] = found->get(r[now.c]);
        break;
      }
      case Opcode::put: moves_.numbers.push_back(r[now.b]); break;
      case Opcode::end_part:
        if (r[now.b] < 0) return here();
        moves_.parts.push_back({moves_.numbers.size(), bits(now.b)});
        break;
      case Opcode::end_move: moves_.ends.push_back(moves_.parts.size()); break;
      default:
        if (!perform_slowly(now)) return here();
    }
    if (just_one && !go_together(now.op, next->op)) return finished;
  }
}

}  // namespace lastmove::language
