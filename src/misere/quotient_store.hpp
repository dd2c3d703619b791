// The quotients that a cache keeps.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "misere/quotient.hpp"

namespace lastmove::misere {

struct StoredQuotient {
  Quotient quotient;
  std::size_t tried_in_vain = 0;  // the most work that has failed to extend it
};

class QuotientStore {
 public:
  /// The place for these games' quotient, which may be empty. If the others take much of the
  /// budget's memory, they are dropped.
  std::shared_ptr<StoredQuotient>& place(const std::string& games, const Budget& budget) {
    std::size_t bytes = 0;
    for (const auto& [key, stored] : by_games_)
      bytes += stored && key != games ? stored->quotient.bytes() : 0;
    if (bytes > budget.memory_left() / 8 || by_games_.size() > most) {
      std::erase_if(by_games_, [&](const auto& entry) { return entry.first != games; });
    }
    return by_games_[games];
  }

 private:
  static constexpr std::size_t most = 100;

  std::map<std::string, std::shared_ptr<StoredQuotient>> by_games_;
};

}  // namespace lastmove::misere
