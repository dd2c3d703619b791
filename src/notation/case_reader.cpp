#include "notation/case_reader.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/limits.hpp"

namespace lastmove::notation {

bool read_plain_numbers(std::string_view line, std::vector<std::int64_t>& numbers) {
  numbers.clear();
  for (const char* at = line.begin(); at != line.end();) {
    if (*at == ' ' || *at == '\t') {
      ++at;
      continue;
    }
    std::uint64_t number = 0;
    const auto [after, error] = std::from_chars(at, line.end(), number);
    const bool padded = *at == '0' && after > at + 1;  // it may be a group of thousands
    if (error != std::errc{} || number > INT64_MAX || padded) return false;
    numbers.push_back(static_cast<std::int64_t>(number));
    at = after;
  }
  return !numbers.empty() && numbers.size() <= limits::heaps;
}

std::optional<Case> CaseReader::next() {
  if (has_case_count_ && !promised_) {
    if (!reach_a_token()) throw InputError("the number of cases is missing", lines_.number() + 1);
    promised_ = read_count("cases");
    line_.skip(is_separator);
    if (!counted_ && !line_.at_end())
      line_.fail("the number of cases should stand alone on its line");
  }
  if (delivered_ == promised_) {
    if (!reach_a_token()) return std::nullopt;
    line_.fail(
        fmt::format("this is past the {} cases that were announced: mend that number or the layout",
                    delivered_));
  }
  auto next = counted_ ? next_counted() : next_line();
  if (next) {
    ++delivered_;
  } else if (promised_) {
    throw InputError(fmt::format("the input ends after {} of the {} cases that were announced",
                                 delivered_, *promised_),
                     lines_.number() + 1);
  }
  return next;
}

std::optional<Case> CaseReader::next_line() {
  const auto line = lines_.next(is_position_);
  if (!line) return std::nullopt;
  return Case{lines_.number(), *line};
}

std::optional<Case> CaseReader::next_counted() {
  if (!reach_a_token()) return std::nullopt;
  Case next{lines_.number()};
  const std::size_t count = read_count("heaps");
  numbers_ = count == 0 ? "0" : "";
  for (std::size_t i = 0; i < count; ++i) {
    if (!reach_a_token()) {
      next.error = InputError(
          fmt::format("the input ends after {} of this case's {} heaps", i, count), next.line);
      break;
    }
    const Scanner token = line_;
    try {
      (numbers_ += ' ') += read_token().to_string();
    } catch (const InputError& error) {
      if (!next.error) next.error = error;
      line_ = token.next();
      line_.skip([&](char32_t c) { return line_has_spaces_ ? !is_space(c) : !is_separator(c); });
    }
  }
  next.text = numbers_;
  return next;
}

// Stops just before the separators that lead to the token, which ItemList wants to see.
bool CaseReader::reach_a_token() {
  Scanner ahead = line_;
  ahead.skip(is_separator);
  if (!ahead.at_end()) return true;
  const auto line = lines_.next();
  line_ = Scanner(line.value_or(""), {lines_.number()});
  line_has_spaces_ = line_.rest().find_first_of(" \t") != std::string_view::npos;
  items_.emplace(line_, notes_);
  return line.has_value();
}

Integer CaseReader::read_token() {
  const Item item = *items_->next_or_end();
  if (!item.is_one_number())
    item.place.fail("this layout takes single numbers, with no ranges or copies");
  return item.first;
}

std::size_t CaseReader::read_count(const char* of_what) {
  const Integer count = read_token();
  if (!count.is_small())
    throw InputError(fmt::format("this is too large for a number of {}", of_what), lines_.number());
  return count.index();
}

}  // namespace lastmove::notation
