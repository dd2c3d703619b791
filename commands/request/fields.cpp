#include <algorithm>
#include <functional>

#include "commands/request/routes.hpp"

namespace lastmove::request {

using Json = nlohmann::json;

Fields::Fields(std::string_view body, Options usual, commands::Source source)
    : json_(Json::parse(body.begin(), body.end(), nullptr, false)),
      usual_(std::move(usual)),
      source_(source) {
  if (!json_.is_object())
    throw BadInput(
        msg("the body must be a JSON object, such as {}", R"({"position": "nim 3 4 5"})"));
}

const Json& Fields::at(std::string_view key) const {
  static const Json null;
  const auto found = json_.find(key);
  return found == json_.end() ? null : *found;
}

std::string Fields::text(const char* key) const {
  if (!at(key).is_string()) throw BadInput(msg("\"{}\" must be given, as a string", key));
  return at(key);
}

std::optional<std::string> Fields::typed(const std::string& key) const {
  const Json& field = at(key);
  if (field.is_null()) return std::nullopt;
  if (field.is_structured()) throw BadInput(msg("\"{}\" must be a number or a string", key));
  return field.is_string() ? field.get<std::string>() : field.dump();
}

std::vector<std::string> Fields::texts(const char* key) const {
  const Json& field = at(key);
  if (field.is_null()) return {};
  if (!field.is_array() || !std::all_of(field.begin(), field.end(), std::mem_fn(&Json::is_string)))
    throw BadInput(msg("\"{}\" must be a list of strings", key));
  return field;
}

commands::Arguments Fields::arguments(const commands::OptionSet& options) const {
  using Kind = commands::CommandOption::Kind;
  Options usual = usual_;
  usual.files = source_ != commands::Source::stranger;
  commands::Arguments arguments(source_, std::move(usual));
  for (const commands::CommandOption& option : options) {
    const std::string key = option.keyword();
    const Json& field = at(key);
    if (field.is_null()) continue;
    if (option.kind == Kind::on_off) {
      if (!field.is_boolean()) throw BadInput(msg("\"{}\" must be true or false", key));
      if (field == true) arguments.set(option);
    } else if (option.kind == Kind::list && field.is_array()) {
      arguments.set({option, option.spelling(source_), "", texts(key.c_str())});
    } else {
      arguments.set(option, *typed(key));
    }
  }
  return arguments;
}

commands::Arguments Fields::arguments_of(const commands::Command& command) const {
  commands::Arguments all = arguments(command.options(source_));
  all.words = {text("position")};
  if (command.words.starts_with("FAMILY")) all.words.push_back(text("ranges"));
  return all;
}

Options Fields::options() const {
  return arguments({commands::option::lang, commands::option::misere}).options();
}

}  // namespace lastmove::request
