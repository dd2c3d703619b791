#include "survey/code_pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <unordered_set>
#include <utility>

#include "io/encoding.hpp"
#include "lastmove/basics.hpp"
#include "rules/take_and_break.hpp"

namespace lastmove::survey {
namespace {

void require_pattern(const std::string& pattern) {
  std::string code = pattern;
  std::ranges::replace(code, '?', '0');
  try {
    TakeAndBreak::from_code(code);
  } catch (const InputError& error) {
    throw InputError(fmt::format("'{}' is no pattern, such as '0.??7': {}", io::printable(pattern),
                                 io::printable(error.cause(), SIZE_MAX)));
  }
}

std::string_view digits_for(const std::string& pattern, std::size_t place) {
  return place < pattern.find('.') ? "04" : "01234567";
}

void expand(std::string& pattern, Sink<std::string> sink) {
  const std::size_t place = pattern.find('?');
  if (place == std::string::npos) {
    sink(TakeAndBreak::tidy_code(pattern));
    return;
  }
  for (const char digit : digits_for(pattern, place)) {
    pattern[place] = digit;
    expand(pattern, sink);
  }
  pattern[place] = '?';
}

}  // namespace

std::vector<std::string> matching_codes(std::string_view patterns) {
  std::vector<std::string> codes;
  std::unordered_set<std::string> listed;
  std::istringstream words{std::string(patterns)};
  for (std::string pattern; words >> pattern;) {
    require_pattern(pattern);
    const double matches =
        std::pow(8, std::ranges::count(pattern, '?')) / (pattern[0] == '?' ? 4 : 1);
    if (matches > static_cast<double>(most_codes - codes.size())) {
      throw InputError(fmt::format("a survey may have at most {} codes", most_codes));
    }
    expand(pattern, [&](const std::string& code) {
      if (listed.insert(code).second) codes.push_back(code);
      return true;
    });
  }
  if (codes.empty()) throw InputError("a survey needs a pattern, such as '0.??7'");
  return codes;
}

std::vector<std::string> shard_of(std::vector<std::string> codes, std::size_t shard,
                                  std::size_t shards) {
  if (shard < 1 || shard > shards) {
    throw InputError(fmt::format("there is no shard {} of {}: they count from 1", shard, shards));
  }
  std::vector<std::string> share;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    if ((i + i / shards) % shards == shard - 1) share.push_back(std::move(codes[i]));
  }
  return share;
}

}  // namespace lastmove::survey
