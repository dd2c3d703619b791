#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/api/settings.hpp"

namespace lastmove::cli {

/// What was typed after the command's name.
struct Arguments {
  std::vector<std::string> words;
  std::map<std::string, std::string> flags;
  std::optional<std::size_t> before_dashes;  // how many of the words, if there was a `--`

  bool has(const std::string& flag) const { return flags.contains(flag); }
  std::optional<std::string> value(const std::string& flag) const;

  /// The flag's value, or else the usual one.
  api::Given given(const std::string& flag, std::string usual = "") const {
    return {flag, value(flag).value_or(std::move(usual))};
  }

  // As in Given, but nothing if the flag is absent.
  std::optional<std::uint64_t> count(const std::string& flag, std::uint64_t most) const;
  std::optional<double> seconds(const std::string& flag) const;

  /// Throws InputError if one of these flags was given, since `mode` leaves it nothing to do.
  void refuse_beside(std::string_view mode, const std::vector<std::string>& idle) const;

  /// The words as one text.
  std::string joined() const;
};

}  // namespace lastmove::cli
