#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lastmove::survey {

inline constexpr std::size_t most_codes = 5'000'000;

/// The codes that match any of the patterns, in order and once each. A ? is 0 to 7, or before the
/// point 0 or 4. Throws InputError for a pattern that is no code, or for too many codes.
std::vector<std::string> matching_codes(std::string_view patterns);

/// One share of the codes, counted from 1. They are dealt like cards, but each round begins one
/// share further on, so that no share gets all the codes with one last digit.
std::vector<std::string> shard_of(std::vector<std::string> codes, std::size_t shard,
                                  std::size_t shards);

}  // namespace lastmove::survey
