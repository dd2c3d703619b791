#include "explore/contest/solution.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "language/members.hpp"
#include "language/print/cpp_printer.hpp"

namespace lastmove::contest {
namespace {

using language::cpp_name;
using notation::CaseShape;
using Field = notation::OutputTemplate::Field;

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

constexpr std::array helper_files{
#include "contest_helpers.inc"
};

bool calls(std::string_view code, std::string_view function) {
  const std::string call = fmt::format("{}(", function);
  for (std::size_t at = code.find(call); at != std::string_view::npos;
       at = code.find(call, at + 1)) {
    if (at == 0 || notation::leading_name(code.substr(at - 1)).empty()) return true;
  }
  return false;
}

// A paragraph is one function, and uses only those before it.
std::string helpers_for(const std::string& code) {
  std::string needed;
  for (std::string_view rest = helper_files[0].text; rest.find("\n\n") != std::string_view::npos;) {
    const std::string_view paragraph = rest.substr(rest.rfind("\n\n") + 2);
    rest.remove_suffix(paragraph.size() + 2);
    const std::string_view head = paragraph.substr(0, paragraph.find('('));
    if (head.size() < paragraph.size() && calls(needed + code, head.substr(head.rfind(' ') + 1)))
      needed = fmt::format("{}{}{}", paragraph, paragraph.ends_with('\n') ? "\n" : "\n\n", needed);
  }
  return needed;
}

std::string literal(std::string_view text) {
  std::string code = "\"";
  for (const char c : text) {
    const bool is_control = static_cast<unsigned char>(c) < ' ';
    if (c == '"' || c == '\\' || (c == '?' && code.ends_with('?'))) code += '\\';
    code += c == '\n'    ? "\\n"
            : is_control ? fmt::format("\\{:03o}", static_cast<int>(c))
                         : std::string(1, c);
  }
  return code + '"';
}

// A line that ended in a backslash would swallow the next.
std::string comment(std::string_view sentence) {
  constexpr std::size_t width = 96;
  std::string text = printable(sentence, SIZE_MAX);
  std::ranges::replace(text, '\\', '/');
  std::string lines;
  for (std::string_view rest = text; !rest.empty();) {
    std::size_t end = rest.size() <= width ? rest.size() : rest.rfind(' ', width);
    if (end == std::string_view::npos) end = std::min(rest.find(' '), rest.size());
    lines += fmt::format("// {}\n", rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return lines;
}

std::string declarations(const CaseShape& shape, const explore::Space& space) {
  std::string code;
  for (std::size_t i = 0; i < shape.variables.size(); ++i) {
    const std::string name = cpp_name(shape.variables[i].name);
    const std::int64_t start = shape.reads(i) ? 0 : space.ranges()[i].least();
    code += shape.variables[i].is_list ? fmt::format("  List {};\n", name)
                                       : fmt::format("  Int {} = {};\n", name, start);
  }
  return code;
}

std::string reading(const CaseShape& shape) {
  std::string code;
  const auto skip = [&](const std::string& text) {
    if (!text.empty())
      code +=
          fmt::format("    for (char sign : std::string({})) std::cin >> sign;\n", literal(text));
  };
  for (const CaseShape::Field& field : shape.fields) {
    skip(field.before);
    const std::string name = cpp_name(shape.variables[field.variable].name);
    std::string number =
        field.factor == 1 ? "read_number()" : fmt::format("{} * read_number()", field.factor);
    if (field.offset != 0)
      number += fmt::format(" {} {}", field.offset < 0 ? '-' : '+', std::abs(field.offset));
    if (field.is_length && field.offset < 0) number = fmt::format("std::max({}, 0LL)", number);
    if (field.is_length || field.fixed_length)
      code += fmt::format("    {}.resize({});\n", name,
                          field.fixed_length ? std::to_string(*field.fixed_length) : number);
    if (field.is_length) continue;
    code += fmt::format(fmt::runtime(shape.variables[field.variable].is_list
                                         ? "    for (Int& entry : {}) entry = {};\n"
                                         : "    {} = {};\n"),
                        name, number);
  }
  skip(shape.after);
  return code;
}

// The formula was tested only on numbers in rising order.
std::string sorting(const explore::Space& space) {
  if (!space.is_unordered()) return "";
  std::string code;
  for (const explore::Group& group : space.groups()) {
    std::vector<std::string> names;
    for (const std::size_t i : group.variables) names.push_back(cpp_name(space.names()[i]));
    if (space.ranges()[group.variables[0]].is_list)
      code += fmt::format("    std::sort({0}.begin(), {0}.end());\n", names[0]);
    for (std::size_t end = names.size(); end > 1; --end) {
      for (std::size_t i = 1; i < end; ++i)
        code += fmt::format("    if ({0} > {1}) std::swap({0}, {1});\n", names[i - 1], names[i]);
    }
  }
  return code;
}

std::string printing(const notation::OutputTemplate& output, bool has_values, bool is_value_wide) {
  std::string code = "std::cout";
  for (const auto& piece : output.pieces()) {
    code += " << ";
    if (const auto* text = std::get_if<std::string>(&piece)) {
      code += literal(*text);
    } else if (std::get<Field>(piece) == Field::outcome) {
      code += fmt::format("({} ? {} : {})", has_values ? "game.value() == 0" : "game.loses()",
                          literal(output.verdicts()[1]), literal(output.verdicts()[0]));
    } else {
      code += std::get<Field>(piece) == Field::number ? "number"
              : is_value_wide                         ? "decimal(game.value())"
                                                      : "static_cast<long long>(game.value())";
    }
  }
  return code;
}

constexpr std::string_view frame = R"({about}#include <algorithm>
#include <iostream>
{includes}#include <vector>

{integer};
using List = std::vector<Int>;

{helpers}{zeros}long long read_number() {{
  long long number = 0;
  std::cin >> number;
{noting}  return number;
}}

struct GameCode {{
{variables}
  bool read() {{
{reading}    return {more};
  }}

{rule}
}};

int main() {{
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
{count}  GameCode game;
  for (long long number = 1; {bound}game.read(); ++number) {{
    {printing};
  }}
}}
)";

}  // namespace

CaseShape shape_for(std::string_view read, const explore::Space& space) {
  std::map<std::string, std::size_t> fixed_lengths;
  for (const explore::Range& range : space.ranges()) {
    if (range.is_list && range.shortest == range.longest) fixed_lengths[range.name] = range.longest;
  }
  CaseShape shape(read, space.variables(), fixed_lengths);
  for (std::size_t i = 0; const explore::Range& range : space.ranges()) {
    if (!shape.reads(i++) && (range.is_list || range.size() > 1))
      throw BadInput(msg("the template '{}' lacks {{{}}}", printable(read, 100), range.name));
  }
  return shape;
}

void require_narrow_loops(const language::Tree& rule, explore::Explorer& explorer) {
  constexpr std::int64_t largest = 1'000'000'000'000'000'000;
  constexpr int samples = 300;
  constexpr std::uint64_t work_on_each = 2000;
  if (language::BoundsOf(rule, explorer.space().least_numbers()).follows_all()) return;
  std::vector<explore::Range> ranges = explorer.space().ranges();
  for (explore::Range& range : ranges) {
    if (range.size() > 1) range.intervals = {{range.least(), std::max(largest, range.most())}};
  }
  const explore::Space space = explorer.space().with_ranges(ranges);
  const language::Expression expression = explorer.expression(to_lua(rule));
  std::mt19937_64 random;
  for (int i = 0; i < samples; ++i) {
    const Variables member = i == 0 ? space.largest() : space.sample(random);
    bool is_too_wide = false;
    explorer.outside_the_family(work_on_each, [&] {
      is_too_wide = explorer.passes_filter(member) &&
                    expression.passes(language::BoundsOf::checked_bits, member);
    });
    if (is_too_wide)
      throw BadInput(
          msg("at {} the formula makes a number too wide for the program: take remainders earlier",
              printable(language::member_text(member), 200))
              .due_to(Cause::limit));
  }
}

std::string write_solution(const language::Tree& rule, const explore::Space& space,
                           const Layout& layout, const notation::OutputTemplate& output,
                           std::span<const std::string> about) {
  const CaseShape shape = shape_for(layout.read, space);
  const language::BoundsOf bounds(rule, space.least_numbers());
  if (const language::Tree& step = bounds.too_wide()) {
    throw BadInput(
        Message(
            takes_words(*step)
                ? phrase("on numbers up to 10^18, '{}' can be given more than the 64 bits that it "
                         "works on")
                : phrase("on numbers up to 10^18, '{}' can pass 128 bits: take remainders earlier"),
            printable(to_lua(step), 100))
            .due_to(Cause::limit));
  }
  const bool has_values = rule->type == language::Type::number;
  const std::string members = to_cpp(rule, has_values ? "value" : "loses", bounds);
  const language::Bounds result = bounds(rule);
  const std::string prints = printing(
      output, has_values, std::max(-result.least, result.most) > language::BoundsOf::largest_word);
  const std::string helpers = helpers_for(members + prints);
  const bool is_wide = !bounds.fits_64_bits() || calls(helpers, "is_prime");
  std::string comments;
  for (const std::string& sentence : about) comments += comment(sentence);
  const std::string read =
      (layout.until_zero ? "    has_only_zeros = true;\n" : "") + reading(shape) + sorting(space);
  return fmt::format(
      fmt::runtime(frame), fmt::arg("about", comments),
      fmt::arg(
          "includes",
          std::string(calls(helpers, "abort") ? "#include <cstdlib>\n" : "") +
              (calls(read, "string") || calls(helpers, "decimal") ? "#include <string>\n" : "") +
              (calls(members, "tie") ? "#include <tuple>\n" : "")),
      fmt::arg("integer", is_wide ? "__extension__ using Int = __int128" : "using Int = long long"),
      fmt::arg("helpers", helpers),
      fmt::arg("zeros", layout.until_zero ? "bool has_only_zeros = true;\n\n" : ""),
      fmt::arg("noting",
               layout.until_zero ? "  has_only_zeros = has_only_zeros && number == 0;\n" : ""),
      fmt::arg("variables", declarations(shape, space)), fmt::arg("reading", read),
      fmt::arg("more",
               layout.until_zero ? "!std::cin.fail() && !has_only_zeros" : "!std::cin.fail()"),
      fmt::arg("rule", members),
      fmt::arg("count", layout.cases ? "  const long long cases = read_number();\n" : ""),
      fmt::arg("bound", layout.cases ? "number <= cases && " : ""), fmt::arg("printing", prints));
}

}  // namespace lastmove::contest
