#include "base/message.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace lastmove {
namespace {

using Entry = std::pair<std::string_view, std::string_view>;

// It defines `compiled_languages`. cmake/translations.cmake writes it.
#include "translations.inc"

std::string_view translated(Phrase words, Language language) {
  if (language == Language::english) return words.english();
  static const auto indexes = [] {
    std::vector<std::unordered_map<std::string_view, std::string_view>> all;
    for (const Translations& each : languages())
      all.emplace_back(each.by_key.begin(), each.by_key.end());
    return all;
  }();
  const auto& index = indexes.at(static_cast<std::size_t>(language));
  const auto found = index.find(words.key());
  return found == index.end() || found->second.empty() ? words.english() : found->second;
}

struct ArgumentWording {
  Language language;

  std::string operator()(const Integer& number) const { return number.to_string(); }
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(const Message& message) const { return message.in(language); }
  std::string operator()(const Message::List& list) const {
    std::string text;
    for (const Message& member : list) {
      if (&member != list.data())
        text += translated(&member == &list.back() ? phrase(" and ") : phrase(", "), language);
      text += member.in(language);
    }
    return text;
  }
};

}  // namespace

Message::Message() = default;
Message::Message(const Message& other) = default;
Message::Message(Message&& other) noexcept = default;
Message& Message::operator=(const Message& other) = default;
Message& Message::operator=(Message&& other) noexcept = default;
Message::~Message() = default;

void Message::add(Integer number) { arguments_.emplace_back(std::move(number)); }
void Message::add(std::string text) { arguments_.emplace_back(std::move(text)); }
void Message::add(Message message) { arguments_.emplace_back(std::move(message)); }
void Message::add(List list) { arguments_.emplace_back(std::move(list)); }

Message Message::due_to(Cause cause) const {
  Message marked = *this;
  marked.cause_ = cause;
  return marked;
}

std::optional<Cause> Message::cause() const {
  std::optional<Cause> found = cause_;
  for (const Argument& argument : arguments_) {
    if (const auto* quoted = std::get_if<Message>(&argument); quoted && !found)
      found = quoted->cause();
  }
  return found;
}

std::string Message::in(Language language) const {
  const std::string_view pattern = translated(phrase_, language);
  if (arguments_.empty()) return std::string(pattern);
  fmt::dynamic_format_arg_store<fmt::format_context> worded;
  for (const Argument& argument : arguments_)
    worded.push_back(std::visit(ArgumentWording{language}, argument));
  return fmt::vformat(pattern, worded);
}

bool Message::operator==(const Message& other) const {
  return phrase_ == other.phrase_ && arguments_ == other.arguments_;
}

Message verbatim(std::string text) { return msg("{}", std::move(text)); }

Message either(std::span<const Message> choices) {
  Message text = choices[0];
  for (std::size_t i = 1; i < choices.size(); ++i)
    text =
        Message(i + 1 < choices.size() ? phrase("{}, {}") : phrase("{} or {}"), text, choices[i]);
  return text;
}

std::span<const Translations> languages() { return compiled_languages; }

std::optional<Language> language_named(std::string_view tag) {
  const auto found = std::ranges::find(languages(), tag, &Translations::tag);
  if (found == languages().end()) return std::nullopt;
  return static_cast<Language>(found - languages().begin());
}

}  // namespace lastmove
