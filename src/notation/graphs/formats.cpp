#include "notation/graphs/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/text.hpp"

namespace lastmove {
namespace {

struct GraphFormat {
  std::string_view name;
  EdgeList (*read)(GraphLines&, const FormatKeys&);
  bool (*opens)(const GraphLines&) = nullptr;
  std::string_view extensions;  // none if it must be named, since it could be an edge list too
};

constexpr std::array graph_formats{
    GraphFormat{"edges", read_edges},
    GraphFormat{"dimacs", read_dimacs, opens_as_dimacs, " col clq gr dimacs "},
    GraphFormat{"mtx", read_mtx, opens_as_mtx, " mtx mm "},
    GraphFormat{"graph6", read_graph6, opens_as_graph6, " g6 s6 d6 graph6 sparse6 "},
    GraphFormat{"matrix", read_matrix, opens_as_matrix},
    GraphFormat{"grid", read_grid, opens_as_grid},
    GraphFormat{"contest", read_contest, opens_as_contest}};

const GraphFormat& choose_format(const GraphLines& lines, const std::string& extension,
                                 const FormatKeys& keys) {
  if (!keys.format.empty())
    return *std::ranges::find(graph_formats, keys.format, &GraphFormat::name);
  for (const GraphFormat& format : graph_formats) {
    if (format.opens == nullptr || !format.opens(lines)) continue;
    if (!format.extensions.empty()) return format;
    if (!keys.columns && (keys.header != false || format.name != "contest"))
      throw BadInput(
          msg("this could be in the format {0}: add format={0}, or else format=edges", format.name),
          1);
  }
  // An extension alone does not overrule what is plainly a list of edges.
  Words first(lines.opening_rows().empty() ? "" : lines.opening_rows()[0]);
  const bool is_pair = !first.word().empty() && !first.word().empty() && first.at_end();
  for (const GraphFormat& format : graph_formats) {
    if (!is_pair && !keys.header && !keys.columns &&
        format.extensions.find(" " + extension + " ") != std::string_view::npos)
      return format;
  }
  return graph_formats[0];
}

EdgeList read_as(const GraphFormat& format, GraphLines& lines, const FormatKeys& keys) {
  // Those two do begin with a header, so it is no fault to say so.
  const bool has_header = keys.header == true && (format.name == "dimacs" || format.name == "mtx");
  if (((keys.header && !has_header) || keys.columns) && format.name != "edges")
    throw BadInput(msg("header= and columns= go only with format=edges, not with {}", format.name));
  if ((keys.steps || keys.walls) && format.name != "grid")
    throw BadInput(msg("steps= and walls= go only with format=grid"));
  const Budget::Activity activity(lines.budget(),
                                  [&] { return msg("{} lines read", lines.number()); });
  try {
    return format.read(lines, keys);
  } catch (const BadInput& error) {
    const std::size_t line = error.line() > 0 ? error.line() : lines.number();
    lines.require_utf8(line);  // the likelier cause
    throw BadInput(error.why(), line, error.column());
  }
}

}  // namespace

EdgeList read_graph(std::istream& input, std::string_view path, const FormatKeys& keys,
                    const notation::Reading& reading) {
  GraphLines lines(input, reading);
  const std::size_t dot = path.rfind('.');
  const std::string extension = dot < path.size() ? lower_case(path.substr(dot + 1)) : "";
  const GraphFormat& format = choose_format(lines, extension, keys);
  if (!keys.format.empty() || format.name != "edges") return read_as(format, lines, keys);
  refuse_foreign_format(lines, extension, false);
  try {
    return read_as(format, lines, keys);
  } catch (const BadInput& error) {
    if (error.code() == Cause::input) refuse_foreign_format(lines, extension, true);
    throw;
  }
}

void refuse_count_of_edges(std::uint64_t found, std::uint64_t announced) {
  throw BadInput(msg("{} edges are announced, but the file has {}", announced, found));
}

void require_board_size(std::uint64_t rows, std::uint64_t columns) {
  require_graph_size(std::max(rows, columns), 0);  // so that their product cannot overflow
  require_graph_size(rows * columns, 0);
}

std::optional<std::string> whole_number_in(const std::string& word) {
  if (word.find_first_not_of("0123456789.eE+-") != std::string::npos) return std::nullopt;
  std::istringstream text(word);
  text.imbue(std::locale::classic());
  double number = 0;
  if (!(text >> number) || !text.eof() || number != std::floor(number)) return std::nullopt;
  return fmt::format("{:.0f}", number + 0.0);  // which makes 0 of -0
}

bool FormatKeys::names(std::string_view vertex) const {
  return std::ranges::count(named, composed(vertex)) > 0;
}

bool FormatKeys::read(std::string_view key, notation::TermReader& reader) {
  const notation::Scanner place = reader.place();
  if (key == "header") {
    header = reader.yes_or_no();
  } else if (key == "format") {
    const std::string word = lower_case(reader.name().text);
    Message::List known;
    for (const GraphFormat& each : graph_formats) {
      if (each.name == word) format = each.name;
      known.push_back(verbatim(std::string(each.name)));
    }
    if (format.empty())
      place.fail(msg("format= takes {}, not '{}'", either(known), printable(word)));
  } else if (key == "steps") {
    const Integer number = reader.number().first;
    if (number != 4 && number != 8) place.fail(msg("steps= takes 4, or 8 to add the diagonals"));
    steps = static_cast<int>(number.small());
  } else if (key == "walls") {
    walls = reader.name().text;
  } else if (key == "columns") {
    std::vector<std::size_t> given;
    reader.list([&](const notation::Item& item) {
      const bool is_column = item.is_one_number() && item.first <= limits::graph_line_bytes;
      given.push_back(is_column ? item.first.index() : 0);
    });
    if (given.size() != 2 || given[0] == given[1] || std::ranges::min(given) == 0)
      place.fail(msg("columns= takes two different columns, counted from 1, as in columns=1,2"));
    columns = {given[0], given[1]};
  } else {
    return false;
  }
  return true;
}

std::string FormatKeys::text() const {
  std::string words = format.empty() ? "" : fmt::format(" format={}", format);
  if (header) words += *header ? " header=yes" : " header=no";
  if (columns) words += fmt::format(" columns={},{}", (*columns)[0], (*columns)[1]);
  if (steps) words += fmt::format(" steps={}", *steps);
  if (walls) words += " walls=" + notation::quoted_if_needed(*walls);
  return words;
}

}  // namespace lastmove
