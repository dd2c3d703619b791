// How a contest lays a case out, such as `{#d} {k}\n{d}`: for writing it, and for reading it back.
#pragma once

#include <map>

#include "notation/templates.hpp"

namespace lastmove::notation {

/// Plain text, or what stands between braces.
struct TemplatePiece {
  std::string text;
  bool is_field = false;
  std::size_t column = 0;
};

/// `\n` is a new line, and `{{` a brace.
std::vector<TemplatePiece> split_template(std::string_view text);

std::string without_spaces(std::string text);

/// An error in a template, with its place.
BadInput template_error(std::string_view text, std::size_t column, const Message& why);

/// For writing, braces may hold any expression.
class InputTemplate {
 public:
  InputTemplate(std::string_view text, Compile compile);

  /// It ends in a new line.
  std::string filled(const Variables& member) const;

 private:
  std::vector<std::variant<std::string, TemplateExpression>> pieces_;
};

/// For reading, they hold a variable or the length of a list, and perhaps one step that can be
/// undone.
struct CaseShape {
  struct Field {
    std::string before;  // the text that must come first, without its white space
    std::size_t variable;
    bool is_length = false;
    bool starts_line = false;
    std::int64_t factor = 1;  // what is read, times this and plus the offset, is what is meant
    std::int64_t offset = 0;
    std::optional<std::size_t> fixed_length;  // of a list whose length is not read
  };

  /// It starts with the variables that are `known`, and adds the others. A known list that the
  /// template gives no length needs one in `fixed_lengths`.
  explicit CaseShape(std::string_view text, Variables known = {},
                     const std::map<std::string, std::size_t>& fixed_lengths = {});

  bool reads(std::size_t variable) const;

  Variables variables;  // with no numbers
  std::vector<Field> fields;
  std::string after;
};

}  // namespace lastmove::notation
