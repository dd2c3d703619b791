#include "base/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace lastmove {

JsonWriter& JsonWriter::token(std::string_view spelling) {
  if (std::exchange(needs_comma_, true)) text_ += ',';
  if (!gap_.empty()) text_ += std::exchange(gap_, {});
  text_ += spelling;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  token({&bracket, 1}).needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  needs_comma_ = false;
  return token({&bracket, 1});
}

JsonWriter& JsonWriter::key(std::string_view name) {
  const bool begins_a_line = !gap_.empty();
  text(name).text_ += begins_a_line ? ": " : ":";
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::new_line(std::size_t indent) {
  gap_ = '\n' + std::string(indent, ' ');
  return *this;
}

JsonWriter& JsonWriter::text(std::string_view content) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::ranges::all_of(content, is_plain)) {
    // JSON lets some controls stand as they are, and a terminal would obey them.
    const bool escapes_all = printable(content, SIZE_MAX) != content;
    return token(nlohmann::json(content).dump(-1, ' ', escapes_all,
                                              nlohmann::json::error_handler_t::replace));
  }
  (token("\"").text_ += content) += '"';
  return *this;
}

JsonWriter& JsonWriter::decimal(std::uint64_t number) {
  std::array<char, 22> digits{'"'};
  char* end = std::to_chars(digits.data() + 1, &digits.back(), number).ptr;
  *end++ = '"';
  return token({digits.data(), end});
}

std::string error_json(std::string_view message, Cause cause, std::size_t line,
                       std::size_t column) {
  const auto place = [](std::size_t number) {
    return number == 0 ? std::nullopt : std::optional(number);
  };
  JsonWriter json;
  json.open('{').key("error").open('{').field("message", message).field("cause", cause);
  return json.field("line", place(line))
      .field("column", place(column))
      .close('}')
      .close('}')
      .take();
}

std::string error_json(const InputError& error) {
  return error_json(error.cause(), error.code(), error.line(), error.column());
}

}  // namespace lastmove
