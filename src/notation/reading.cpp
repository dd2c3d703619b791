#include "notation/reading.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "notation/scanner.hpp"

namespace lastmove::notation {
namespace {

constexpr std::size_t longest_title = 1 << 16;

// A word, a number or a sign. A digit that follows a letter is part of the word, as in "heap1".
struct TitleWord {
  std::string_view text;
  bool has_letter = false;
  std::optional<std::uint64_t> number;
  bool is_set_apart = false;  // from the word before, by more than spaces and #
};

std::vector<TitleWord> title_words(std::string_view line) {
  const auto is_gap = [](char32_t c) { return is_separator(c) || c == ':' || c == '='; };
  std::vector<TitleWord> words;
  for (Scanner text(line.substr(0, longest_title));;) {
    TitleWord word;
    for (; is_gap(text.peek()); text.advance())
      word.is_set_apart = word.is_set_apart || text.peek() != ' ';
    if (text.at_end()) return words;
    const Scanner start = text;
    for (; !text.at_end() && !is_gap(text.peek()); text.advance()) {
      const char32_t c = text.peek();
      if (is_digit(c) && !word.has_letter) word.number = 10 * word.number.value_or(0) + (c - '0');
      word.has_letter = word.has_letter || (is_letter(c) && !word.number);
    }
    word.text = text.since(start);
    words.push_back(word);
  }
}

// A path, a picture, or what a program leaves in place of a number: n/a, #REF!, - or NaN.
bool could_be_data(const TitleWord& word) {
  const std::string text = lower_case(word.text);
  return word.number || text.find_first_of("/!") != std::string::npos ||
         text.find('.') < text.size() - 1 || (!word.has_letter && text.size() < 3) ||
         text == "nan" || text == "inf";
}

// As in "Heap 1,Heap 2".
bool has_numbered_columns(const std::vector<TitleWord>& words) {
  std::vector<std::uint64_t> numbers;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!words[i].number) continue;
    if (i == 0 || !words[i - 1].has_letter || words[i].is_set_apart) return false;
    numbers.push_back(words[i].number.value_or(0));
  }
  const auto jumps = [](std::uint64_t number, std::uint64_t next) { return next != number + 1; };
  return numbers.size() > 1 && numbers[0] <= 1 &&
         std::ranges::adjacent_find(numbers, jumps) == numbers.end();
}

// As in "Sample Input 1", "输入 #2" or "Example 3:". One word and a number may be data: "about 3".
bool is_numbered_label(const std::vector<TitleWord>& words, std::string_view line) {
  const auto number = std::ranges::find_if_not(words, &TitleWord::has_letter);
  if (number + 1 != words.end() || words.size() < 2 ||
      std::any_of(words.begin() + 1, words.end(), std::mem_fn(&TitleWord::is_set_apart)))
    return false;
  // Chinese puts no space between its words.
  const auto is_non_ascii = [](char byte) { return (byte & 0x80) != 0; };
  const bool is_a_phrase =
      words.size() > 2 || std::ranges::count_if(words[0].text, is_non_ascii) >= 6;
  return is_a_phrase || number->text.starts_with('#') || line.ends_with(':') ||
         line.ends_with("：");
}

}  // namespace

bool is_fence(std::string_view line) {
  return line.starts_with("```") && line.size() < 80;  // a line of graph6 would be far longer
}

bool is_empty_row(std::string_view line) {
  if (!line.empty() && is_digit(static_cast<unsigned char>(line[0])))
    return false;  // as most lines begin
  if (is_fence(line) || (line.size() == 5 && line.starts_with("sep="))) return true;
  Scanner text(line);
  text.skip(is_separator);
  return text.at_end() || (text.accept('#') && (text.at_end() || is_separator(text.peek())));
}

bool has_digit(std::string_view line) {
  Scanner text(line);
  text.skip_until(is_digit);
  return !text.at_end();
}

bool is_title(std::string_view line) {
  const std::vector<TitleWord> words = title_words(line);
  if (line.size() > longest_title || words.empty()) return false;
  if (std::ranges::any_of(words, [](const TitleWord& word) { return word.number.has_value(); }))
    return has_numbered_columns(words) || is_numbered_label(words, line);
  return !std::ranges::all_of(words, could_be_data);
}

bool ContentLines::skips_as_title(std::string_view line) {
  const std::vector<TitleWord> words = title_words(line);
  // Just under a header, a row as wide as it may be data whose numbers are missing.
  const bool is_like_header = header_number_ + 1 == number() && !words.empty() &&
                              words[0].has_letter && words.size() == title_words(header_).size();
  if (is_title(line) && !is_like_header) {
    header_ = line;
    header_number_ = number();
    // In prose, a comma has a space after it.
    const std::size_t comma = header_.find(',');
    if (comma != std::string::npos && header_[comma + 1] != ' ') commas_.separate = true;
    return true;
  }
  host::require_utf8(line, number());
  if (words.empty() || !words[0].has_letter) return false;
  throw BadInput(msg("'{}' could be a title, or data with a mistake in it: if it is a title, put # "
                     "and a space before it",
                     printable(line)),
                 number());
}

std::optional<std::string_view> ContentLines::next(FunctionRef<bool(std::string_view)> is_data) {
  while (const auto line = lines_.next()) {
    if (is_empty_row(*line)) continue;
    is_at_top_ = is_at_top_ && !is_data(*line) && skips_as_title(*line);
    if (is_at_top_) continue;
    host::require_utf8(*line, number());
    return line;
  }
  return std::nullopt;
}

std::optional<std::string_view> ContentLines::next_verbatim() {
  auto line = lines_.next();
  while (line && is_fence(*line)) line = lines_.next();
  host::require_utf8(line.value_or(""), number());
  return line;
}

}  // namespace lastmove::notation
