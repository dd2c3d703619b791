#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"
#include "commands/options.hpp"
#include "notation/items.hpp"

namespace lastmove::commands {

std::string CommandOption::keyword() const {
  std::string word(other_keyword.empty() ? name : other_keyword);
  std::ranges::replace(word, '-', '_');
  return word;
}

std::string CommandOption::spelling(Source source) const {
  if (source == Source::shell) return "--" + std::string(name);
  return source == Source::python ? keyword() : '"' + keyword() + '"';
}

Integer OptionValue::integer() const {
  if (text == "all" && option.shown.ends_with("|all")) return *option.bounds.most;
  Integer number = notation::read_lone_number(text, verbatim(label));
  if (number < option.bounds.least)
    throw BadInput(msg("{} must be at least {}", label, option.bounds.least));
  if (option.bounds.most && number > *option.bounds.most)
    throw BadInput(msg("{} may be at most {}", label, *option.bounds.most).due_to(Cause::limit));
  return number;
}

std::uint64_t OptionValue::number() const { return std::stoull(integer().to_string()); }

double OptionValue::seconds() const {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != 0 || !std::isfinite(number) || number < 0)
    refuse(msg("seconds, such as 2.5, or 0 for no limit"));
  return number;
}

std::size_t OptionValue::choice() const {
  Message::List known;
  for (const std::string& word : split_at('|', option.shown)) {
    if (word == text) return known.size();
    known.push_back(verbatim(word));
  }
  refuse(either(known));
}

void OptionValue::refuse(const Message& wanted) const {
  throw BadInput(msg("{} takes {}, not '{}'", label, wanted, printable(text)));
}

std::vector<std::string> split_at(char separator, std::string_view text) {
  std::vector<std::string> parts(1);
  for (const char c : text) c == separator ? parts.emplace_back() : parts.back() += c;
  return parts;
}

std::string_view option::language_tags() {
  static const std::string tags = [] {
    std::string all;
    for (const Translations& each : languages()) (all += all.empty() ? "" : "|") += each.tag;
    return all;
  }();
  return tags;
}

void option::apply_shard(const OptionValue& given, Options& options) {
  if (given.parts.size() != 2) given.refuse(msg("K/N, as in 1/4"));
  options.shard = clamped_size(OptionValue{given.option, given.label, given.parts[0]}.number());
  options.shards = clamped_size(OptionValue{given.option, given.label, given.parts[1]}.number());
}

}  // namespace lastmove::commands
