#include "app/api/settings.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "host/encoding.hpp"
#include "notation/items.hpp"

namespace lastmove::api {
namespace {

std::vector<std::string_view> language_tags() {
  std::vector<std::string_view> tags;
  for (const Translations& each : languages()) tags.push_back(each.tag);
  return tags;
}

template <bool Options::*flag>
void turn_on(const Given& /*given*/, Options& options) {
  options.*flag = true;
}

void read_shard(const Given& given, Options& options) {
  const std::size_t slash = given.text.find('/');
  if (slash == std::string::npos) given.refuse(msg("K/N, as in 1/4"));
  const auto number = [&](const std::string& text) {
    return static_cast<std::size_t>(Given{given.label, text}.count(INT32_MAX));
  };
  options.shard = number(given.text.substr(0, slash));
  options.shards = number(given.text.substr(slash + 1));
}

}  // namespace

void Given::refuse(const Message& wanted) const {
  throw BadInput(msg("{} takes {}, not '{}'", label, wanted, printable(text)));
}

std::uint64_t Given::count(std::uint64_t most) const {
  const Integer number = notation::read_lone_number(text, verbatim(label));
  if (number > most) throw BadInput(msg("{} may be at most {}", label, most).due_to(Cause::limit));
  return number.word();
}

std::size_t Given::threads() const {
  const std::uint64_t threads = count(1024);
  if (threads == 0) throw BadInput(msg("{} must be at least 1", label));
  return static_cast<std::size_t>(threads);
}

std::string Given::path() const {
  if (text.empty() || text == "-") refuse(msg("the name of a file"));
  return text;
}

double Given::seconds() const {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != 0 || !std::isfinite(number) || number < 0)
    refuse(msg("seconds, such as 2.5, or 0 for no limit"));
  return number;
}

std::size_t Given::choice(std::span<const std::string_view> words) const {
  Message::List known;
  for (const std::string_view word : words) {
    if (word == text) return known.size();
    known.push_back(verbatim(std::string(word)));
  }
  refuse(either(known));
}

std::span<const Setting> settings() {
  static const std::vector<Setting> all{
      {"lang", fmt::to_string(fmt::join(language_tags(), "|")),
       phrase("The language (default: the locale's; for JSON, en)"),
       [](const Given& given, Options& options) {
         options.language = static_cast<Language>(given.choice(language_tags()));
       }},
      {"encoding", "NAME", phrase("The encoding of every file read, such as GBK (default: UTF-8)"),
       [](const Given& given, Options& options) {
         if (!given.text.empty()) const host::Decoder trial(given.text);
         options.encoding = given.text;
       }},
      {"time", "SECONDS", phrase("Give up after this long; 0 for no limit"),
       [](const Given& given, Options& options) { options.limits.seconds = given.seconds(); }},
      {"memory", "MB", phrase("Use at most this much memory (default: half the machine's)"),
       [](const Given& given, Options& options) {
         options.limits.megabytes = static_cast<std::size_t>(given.count(INT32_MAX));
       }},
      {"misere", "", phrase("Misère play: the last move loses"), turn_on<&Options::misere>},
      {"moves", "N|all", phrase("How many moves to list (default: 10; all: up to 10^6)"),
       [](const Given& given, Options& options) {
         options.moves = given.text == "all" ? Options::all
                                             : static_cast<std::size_t>(given.count(Options::all));
       }},
      {"explain", "", phrase("Show the working"), turn_on<&Options::explain>},
      {"value", "", phrase("Find the Grundy value, even at a cost"), turn_on<&Options::value>},
      {"count", "", phrase("Count the winning moves, even at a cost"), turn_on<&Options::count>},
      {"method", "auto|search", phrase("With search, use no shortcut"),
       [](const Given& given, Options& options) {
         options.search = given.choice({"auto", "search"}) == 1;
       }},
      {"threads", "N", phrase("How many to use (default: 1 for search, one a core for a table)"),
       [](const Given& given, Options& options) {
         options.threads = options.table_threads = given.threads();
       }},
      {"checkpoint", "FILE", phrase("Keep what search learns in this file, and resume from it"),
       [](const Given& given, Options& options) { options.checkpoint = given.path(); }},
      {"shard", "K/N", phrase("Do only share K of N, counted from 1"), read_shard}};
  return all;
}

const Setting& setting(std::string_view name) {
  return *std::ranges::find(settings(), name, &Setting::name);
}

}  // namespace lastmove::api
