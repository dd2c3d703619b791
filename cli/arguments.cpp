#include "arguments.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "host/files.hpp"
#include "lastmove/basics.hpp"
#include "notation/names.hpp"

namespace lastmove::cli {
namespace {

// The shell takes the quotes off "my graph.txt" and at="New York", which the notation needs.
std::string with_quotes_restored(const std::string& word) {
  if (word.find(' ') == std::string::npos) return word;
  for (const std::size_t end : {word.size(), word.rfind(':')}) {  // a rule file may have parameters
    const std::string path = word.substr(0, end);
    if (host::exists(path)) return notation::quoted_if_needed(path) + word.substr(path.size());
  }

  notation::Scanner text(word);
  if (text.word().empty() || !text.accept('=') ||
      text.rest().find_first_of("\"[(+=") != std::string_view::npos ||
      std::ranges::none_of(
          text.rest(), [](char c) { return notation::is_letter(static_cast<unsigned char>(c)); })) {
    return word;
  }
  std::string quoted(text.since(notation::Scanner(word)));
  for (;; quoted += ',') {
    quoted += notation::quoted_if_needed(read_name(text, [](char32_t c) { return c == ','; }).text);
    if (!text.accept(',')) return quoted;
  }
}

}  // namespace

std::optional<std::string> Arguments::value(const std::string& flag) const {
  return has(flag) ? std::optional(flags.at(flag)) : std::nullopt;
}

std::optional<std::uint64_t> Arguments::count(const std::string& flag, std::uint64_t most) const {
  return has(flag) ? std::optional(given(flag).count(most)) : std::nullopt;
}

std::optional<double> Arguments::seconds(const std::string& flag) const {
  return has(flag) ? std::optional(given(flag).seconds()) : std::nullopt;
}

void Arguments::refuse_beside(std::string_view mode, const std::vector<std::string>& idle) const {
  for (const std::string& flag : idle) {
    if (has(flag)) throw BadInput(msg("{} has no effect with {}: leave it out", flag, mode));
  }
}

std::string Arguments::joined() const {
  std::string text;
  for (const std::string& word : words)
    text += (text.empty() ? "" : " ") + with_quotes_restored(word);
  return text;
}

}  // namespace lastmove::cli
