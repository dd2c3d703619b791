// The one writer of JSON. It keeps no tree, so a list of millions costs only its text, which can
// be taken away as it grows.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "lastmove/basics.hpp"

namespace lastmove {

/// A number that may be too large for a double, and so is written as a string.
struct Decimal {
  std::optional<std::uint64_t> number;
};

class JsonWriter {
 public:
  /// Takes '{' or '[', and `close` its partner.
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  JsonWriter& key(std::string_view name);
  /// Puts what comes next on a line of its own, and a space after its key.
  JsonWriter& new_line(std::size_t indent);

  /// A truth, an integer, a text, a Decimal, an enumerator that has a name, an optional of these,
  /// or a range. A function of the writer gives the fields of an object.
  template <class T>
  JsonWriter& value(const T& value) {
    if constexpr (std::same_as<T, bool>) {
      return token(value ? "true" : "false");
    } else if constexpr (std::integral<T>) {
      return token(std::to_string(value));
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      return text(value);
    } else if constexpr (std::same_as<T, Decimal>) {
      return value.number ? decimal(*value.number) : token("null");
    } else if constexpr (std::is_enum_v<T>) {
      return text(name(value));
    } else if constexpr (requires { value.has_value(); }) {
      return value ? this->value(*value) : token("null");
    } else if constexpr (std::invocable<T, JsonWriter&>) {
      value(open('{'));
      return close('}');
    } else {
      open('[');
      for (const auto& member : value) this->value(member);
      return close(']');
    }
  }

  template <class T>
  JsonWriter& field(std::string_view name, const T& content) {
    return key(name).value(content);
  }

  /// A list of what `convert` makes of each member.
  template <class Range, class Convert>
  JsonWriter& list(std::string_view name, const Range& members, Convert convert) {
    key(name).open('[');
    for (const auto& member : members) value(convert(member));
    return close(']');
  }

  /// "stopped" and "cause", if the result's work was stopped.
  template <class Result>
  JsonWriter& stop_of(const Result& result) {
    return result.stopped ? field("stopped", result.stopped).field("cause", result.cause) : *this;
  }

  /// "method" and "assumed", if the result rests on a declared formula.
  template <class Result>
  JsonWriter& assumption_of(const Result& result) {
    return result.assumed ? field("method", Method::assumed).field("assumed", result.assumed)
                          : *this;
  }

  /// The text since the last call. Writing may go on.
  std::string take() { return std::exchange(text_, {}); }

 private:
  JsonWriter& token(std::string_view spelling);
  JsonWriter& text(std::string_view content);
  JsonWriter& decimal(std::uint64_t number);

  std::string text_;
  std::string gap_;  // before what comes next
  bool needs_comma_ = false;
};

/// An object on one line, from a function that writes its fields.
template <class Fields>
std::string json_object(const Fields& fields) {
  return JsonWriter().value(fields).take();
}

/// The object that stands for any error. 0 is no place.
std::string error_json(std::string_view message, Cause cause, std::size_t line = 0,
                       std::size_t column = 0);
std::string error_json(const InputError& error);

}  // namespace lastmove
