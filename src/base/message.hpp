// Text for people, kept as a phrase and its arguments until the reader's language is known.
// xgettext finds the phrases by the names `msg` and `phrase`, and po/ has their translations.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/integer.hpp"
#include "lastmove/basics.hpp"

namespace lastmove {

/// English words, with `{}` or `{0}` where the arguments go.
class Phrase {
 public:
  constexpr Phrase() = default;

  /// What a catalogue knows it by.
  std::string_view key() const { return key_; }
  std::string_view english() const { return key_.substr(key_.find('|') + 1); }

  friend bool operator==(const Phrase&, const Phrase&) = default;

 private:
  friend constexpr Phrase phrase(const char* text);
  constexpr explicit Phrase(const char* text) : key_(text) {}

  std::string_view key_;
};

/// Where the same words need two translations, one begins with its context: "result|win".
constexpr Phrase phrase(const char* text) { return Phrase(text); }

class Message {
 public:
  using List = std::vector<Message>;  // worded as "a, b and c"
  using Argument = std::variant<Integer, std::string, Message, List>;

  // Out of line, since thousands of places make one, and none of them is in a hurry.
  Message();
  Message(const Message& other);
  Message(Message&& other) noexcept;
  Message& operator=(const Message& other);
  Message& operator=(Message&& other) noexcept;
  ~Message();

  template <class... Args>
  Message(Phrase words, Args&&... arguments);

  /// Says why work stopped or input was refused. A message that quotes this one has that cause too.
  Message due_to(Cause cause) const;
  std::optional<Cause> cause() const;

  std::string in(Language language) const;

  bool operator==(const Message& other) const;

 private:
  void add(Integer number);
  void add(std::string text);
  void add(Message message);
  void add(List list);

  Phrase phrase_;
  std::vector<Argument> arguments_;
  std::optional<Cause> cause_;
};

template <class... Args>
Message::Message(Phrase words, Args&&... arguments) : Message() {
  phrase_ = words;
  [[maybe_unused]] const auto add_any = [this]<class T>(T&& argument) {
    if constexpr (std::is_convertible_v<T, std::string_view>) {
      add(std::string(std::forward<T>(argument)));
    } else {
      add(std::forward<T>(argument));
    }
  };
  (add_any(std::forward<Args>(arguments)), ...);
}

template <class... Args>
Message msg(const char* text, Args&&... arguments) {
  return {phrase(text), std::forward<Args>(arguments)...};
}

/// Text that reads the same in every language, such as a row of figures.
Message verbatim(std::string text);

/// "a, b or c". There is at least one.
Message either(std::span<const Message> choices);

/// The lines of an explanation.
using Working = std::vector<Message>;

/// One language's file in po/.
struct Translations {
  std::string_view tag;
  std::span<const std::pair<std::string_view, std::string_view>> by_key;
};

/// In the order of Language.
std::span<const Translations> languages();

/// Remarks on the work, which are no errors.
class Notes {
 public:
  explicit Notes(std::function<void(std::string_view)> listener = {},
                 Language language = Language::english)
      : listener_(std::move(listener)), language_(language) {}

  void say(const Message& remark) const {
    if (listener_) listener_(remark.in(language_));
  }

  /// Says only the first remark on each topic, so that a long file gives one.
  void once(const std::string& topic, const Message& remark) {
    if (topics_.insert(topic).second) say(remark);
  }

 private:
  std::function<void(std::string_view)> listener_;
  Language language_;
  std::set<std::string> topics_;
};

}  // namespace lastmove
