#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lastmove::cli {

/// What was typed after the command's name.
struct Arguments {
  std::vector<std::string> words;
  std::map<std::string, std::string> flags;
  std::optional<std::size_t> before_dashes;  // how many of the words, if there was a `--`

  bool has(const std::string& flag) const { return flags.contains(flag); }
  std::optional<std::string> value(const std::string& flag) const;

  /// A whole number in any form that positions allow. Throws InputError if it is out of range.
  std::optional<std::size_t> count(const std::string& flag, std::size_t most) const;

  std::optional<double> seconds(const std::string& flag) const;

  /// Throws an InputError that says what the flag takes, and what it was given.
  [[noreturn]] void refuse(const std::string& flag, std::string_view wanted) const;

  /// The words as one text.
  std::string joined() const;
};

}  // namespace lastmove::cli
