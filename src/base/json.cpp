#include "base/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace lastmove {
namespace {

// JSON lets some controls stand as they are, and a terminal would obey them.
std::string quoted_safely(std::string_view content) {
  const std::string quoted =
      nlohmann::json(content).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  std::string safe;
  CodePoint point{};
  for (std::string_view rest = quoted; !rest.empty(); rest.remove_prefix(point.bytes)) {
    point = first_code_point(rest);
    if (is_harmful(point.value)) {
      safe += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(point.value));
    } else {
      safe += rest.substr(0, point.bytes);
    }
  }
  return safe;
}

}  // namespace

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
  if (!std::ranges::all_of(content, is_plain)) return token(quoted_safely(content));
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
