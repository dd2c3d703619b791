#include "notation/case_template.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace lastmove::notation {
namespace {

// Such as the "//2" of {#d // 2}.
bool read_step(std::string_view step, CaseShape::Field& field) {
  constexpr std::int64_t largest = 1'000'000;
  if (step.empty()) return true;
  const std::size_t sign = step.starts_with("//") && field.is_length ? 2 : 1;
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(step.data() + sign, step.data() + step.size(), number);
  if (error != std::errc{} || end != step.data() + step.size() || number < 1 || number > largest)
    return false;
  (sign == 2 ? field.factor : field.offset) = step[0] == '+' ? -number : number;
  return sign == 2 || step[0] == '+' || step[0] == '-';
}

}  // namespace

BadInput template_error(std::string_view text, std::size_t column, const Message& why) {
  return BadInput(msg("in the template '{}', at column {}: {}", printable(text, 100), column, why));
}

std::vector<TemplatePiece> split_template(std::string_view text) {
  require_template_within_limit(text);
  std::vector<TemplatePiece> pieces;
  for (std::size_t at = 0, length = 0; at < text.size(); at += length) {
    const std::string_view pair = text.substr(at, 2);
    const auto column = [&] { return character_count(text.substr(0, at)) + 1; };
    const bool is_escape = pair == "\\n" || pair == "\\t";
    length = is_escape || pair == "{{" || pair == "}}" || pair == "\\\\" ? 2 : 1;
    if (length == 1 && pair[0] == '{') {
      length = bracketed_length(text.substr(at));
      if (length == std::string_view::npos)
        throw template_error(text, column(), msg("this brace lacks its closing brace"));
      pieces.push_back({std::string(text.substr(at + 1, length - 2)), true, column()});
      continue;
    }
    if (pieces.empty() || pieces.back().is_field) pieces.emplace_back();
    pieces.back().text += !is_escape ? pair[0] : pair[1] == 'n' ? '\n' : '\t';
  }
  return pieces;
}

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char c) { return is_space(static_cast<unsigned char>(c)); });
  return text;
}

InputTemplate::InputTemplate(std::string_view text, Compile compile) {
  for (const TemplatePiece& piece : split_template(text))
    piece.is_field ? pieces_.emplace_back(compile(piece.text)) : pieces_.emplace_back(piece.text);
}

std::string InputTemplate::filled(const Variables& member) const {
  std::string text;
  for (const auto& piece : pieces_) {
    const auto* literal = std::get_if<std::string>(&piece);
    text += literal ? *literal
                    : fmt::to_string(fmt::join(std::get<TemplateExpression>(piece)(member), " "));
  }
  return text.ends_with('\n') ? text : text + '\n';
}

CaseShape::CaseShape(std::string_view text, Variables known,
                     const std::map<std::string, std::size_t>& fixed_lengths)
    : variables(std::move(known)) {
  std::map<std::size_t, std::size_t> awaited;  // lists whose length has been read, with its column
  bool follows_field = false;
  bool starts_line = false;
  for (const TemplatePiece& piece : split_template(text)) {
    const auto fail = [&](const Message& why) { throw template_error(text, piece.column, why); };
    const std::string code = without_spaces(piece.text);
    if (std::exchange(follows_field, piece.is_field) && piece.is_field)
      fail(msg("put a space between two fields"));
    if (!piece.is_field) {
      after = code;
      starts_line = piece.text.find('\n') != std::string::npos;
      continue;
    }
    Field field{.before = std::exchange(after, ""),
                .is_length = code.starts_with('#'),
                .starts_line = starts_line};
    const std::string_view rest = std::string_view(code).substr(field.is_length ? 1 : 0);
    const std::string name(leading_name(rest));
    if (name.empty() || !read_step(rest.substr(name.size()), field)) {
      fail(
          msg("'{}' cannot be read back: a field is a name or a length, as in {{n}}, {{#d}}, {{n - "
              "1}} or {{#d // 2}}",
              printable(piece.text)));
    }
    field.variable = static_cast<std::size_t>(std::ranges::find(variables, name, &Variable::name) -
                                              variables.begin());
    if (field.variable == variables.size()) variables.push_back({name, field.is_length});
    const bool is_list = variables[field.variable].is_list;
    if (field.is_length && !is_list)
      fail(msg("{0} is no list here: {{#{0}}} must come before {{{0}}}", name));
    if (reads(field.variable) ||
        (field.is_length && !awaited.emplace(field.variable, piece.column).second))
      fail(msg("{} is read twice", name));
    if (is_list && !field.is_length && field.offset != 0)
      fail(msg("{} is a list, to which nothing can be added", name));
    if (is_list && !field.is_length && awaited.erase(field.variable) == 0) {
      if (!fixed_lengths.contains(name))
        fail(msg("{0} is a list, so {{#{0}}} must come before it", name));
      field.fixed_length = fixed_lengths.at(name);
    }
    fields.push_back(std::move(field));
  }
  if (fields.empty())
    throw template_error(text, 1, msg("nothing is read: name a variable in braces, as in {n}"));
  for (const auto& [variable, column] : awaited)
    throw template_error(text, column,
                         msg("{{{}}} must follow its length", variables[variable].name));
}

bool CaseShape::reads(std::size_t variable) const {
  return std::ranges::any_of(
      fields, [&](const Field& field) { return field.variable == variable && !field.is_length; });
}

}  // namespace lastmove::notation
