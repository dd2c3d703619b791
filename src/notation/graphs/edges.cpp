// An edge list: each line holds two names, for an edge, or one, for a lone vertex. A file with a
// line of any other shape is not one.
#include <algorithm>
#include <utility>

#include "notation/graphs/edge_check.hpp"
#include "notation/graphs/first_row.hpp"
#include "notation/graphs/formats.hpp"
#include "notation/graphs/plain_edge.hpp"

namespace lastmove {
namespace {

std::string_view plain_name_at_start(std::string_view line) {
  const auto is_plain = [](char c) {
    return (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_';
  };
  return {line.begin(), std::ranges::find_if_not(line.substr(0, 256), is_plain)};
}

class EdgeListReader {
 public:
  EdgeListReader(GraphLines& lines, const FormatKeys& keys)
      : lines_(lines), keys_(keys), budget_(lines.budget()) {}

  EdgeList read() {
    hold_back_top();
    while (const auto text = lines_.next()) {
      if (!keys_.columns && (add_if_numbers(*text) || add_if_plain(*text))) continue;
      if (split(*text)) add(row_);
    }
    refuse_if_no_edges();
    if (!keys_.header && keys_.format.empty()) drop_word_above_numbers();
    if (keys_.header == true) drop_header();
    if (!keys_.header && top_.size() > 1 && ends_in_header()) refuse_title(top_[0]);
    add_top();
    refuse_doubtful_titles();
    if (list_.names.size() == 0 && titles_.size() > 1) refuse_too_many_names(titles_[0]);
    if (list_.names.size() == 0)
      throw BadInput(msg("there is no vertex: write one edge a line, such as 'a b'"), 1);
    if (check_.finish()) list_.settled_by += " format=edges";
    list_.names.settle(list_.edges, budget_);
    return std::move(list_);
  }

 private:
  // The top of the file.

  // A row that is narrower than an edge may be a title, with the header below it.
  bool is_narrow(const EdgeRow& row) const {
    return row.names.size() == 1 || (row.split_at_spaces && delimiter_ != ' ');
  }

  // Whether these rows belong to the graph depends on the rest of it.
  void hold_back_top() {
    while (top_.empty() || (top_.size() < 3 && is_narrow(top_.back()))) {
      const auto text = lines_.next();
      if (!text) return;
      if (!split(*text)) continue;
      const bool is_prose = top_.empty() && titles_.size() < 10 && keys_.format.empty() &&
                            row_.names.size() > 2 && row_.split_at_spaces &&
                            notation::is_title(row_.text);
      (is_prose ? titles_ : top_).push_back(row_);
    }
  }

  Body body() const { return {list_, edges_in_a_run_.value_or(list_.edges.size())}; }

  // Whether the header is the last row held back, so that those above it are titles.
  bool ends_in_header() const {
    return !is_narrow(top_.back()) && !is_numeral(top_[0].names[0]) &&
           could_be_header(top_.back(), body());
  }

  // As a vertex it would be the only one that is no number, and have no edge.
  void drop_word_above_numbers() {
    if (top_.size() < 2 || top_[0].names.size() > 1 || top_[1].names.size() < 2) return;
    const std::string& word = top_[0].names[0];
    if (character_count(word) > 1 && notation::is_title(word) && !keys_.names(word) &&
        list_.names.words().empty() && std::ranges::all_of(top_[1].names, is_numeral))
      top_.erase(top_.begin());
  }

  void drop_header() {
    if (top_.empty()) return;
    const EdgeRow& header = ends_in_header() ? top_.back() : top_[0];
    if (header.names.size() > 2 && header.has_arrow) refuse_too_many_names(header);
    const bool fits = could_be_header(header, body());
    if (!fits && (!titles_.empty() || has_skipped_label_)) return;  // the title was meant
    if (!fits && last_comment_ + 1 == header.number && last_comment_ > 0)
      throw BadInput(
          msg("the header could be this comment or the line below: if it is the comment, "
              "write header=no, and if not, remove the comment"),
          last_comment_);
    require_droppable(header, body(), keys_);
    if (copy_of_top_ > 0 && &header == &top_.back() && !is_numeral(header.names[0]))
      throw BadInput(msg("this could be the header again: remove one of the two, and if it is the "
                         "first, write header=no"),
                     copy_of_top_);
    top_.erase(top_.begin(), &header == top_.data() ? top_.begin() + 1 : top_.end());
  }

  // Above names between spaces, words between spaces may be names too.
  void refuse_doubtful_titles() const {
    const auto is_vertex = [&](const std::string& name) {
      return !is_numeral(name) && list_.names.contains(name);
    };
    const bool is_like_rows =
        split_at_spaces_ && !list_.names.words().empty() && keys_.header != true;
    for (const EdgeRow& title : titles_) {
      if (is_like_rows || std::ranges::any_of(title.names, is_vertex)) refuse_title(title);
    }
  }

  [[noreturn]] static void refuse_title(const EdgeRow& row) {
    throw BadInput(
        msg("{} could be a title, or list vertices: if it is a title, put # and a "
            "space before it, and if not, give each edge a line of its own and add header=no",
            row.quoted()),
        row.number);
  }

  // From the last of those rows up, so that each is compared with all that follow it.
  void add_top() {
    for (auto row = top_.rbegin(); row != top_.rend(); ++row) {
      const bool is_doubtful = row + 1 == top_.rend()
                                   ? could_be_header(*row, body())
                                   : !is_narrow(*row) && could_count(*row, body());
      if (is_doubtful && !keys_.header) {
        require_named_by_term(*row, body(), keys_);
        list_.settled_by = " header=no";
      }
      add(*row);
      if (row->names.size() == 2)
        std::rotate(list_.edges.begin(), list_.edges.end() - 1, list_.edges.end());
    }
    for (const EdgeRow& row : top_) list_.names.put_first(row.names);
  }

  // Lines such as "1-2" or "..#", or a column of numbers, are more likely in some other format.
  void refuse_if_no_edges() const {
    if (!keys_.format.empty() || !list_.edges.empty() || top_.empty()) return;
    const EdgeRow& last = list_.names.size() > 0 ? last_lone_row_ : top_.back();
    const bool is_odd = last.text.find('"') == std::string::npos &&
                        last.names[0].find_first_of("#*+-./:=>@|~") != std::string::npos;
    const bool has_edge = top_.back().names.size() > 1 && keys_.header != true;
    const bool is_a_column =
        !has_edge && !keys_.header && (list_.names.size() > 0 || top_.size() > 1);
    if (last.names.size() == 1 &&
        (is_a_column || (is_odd && (!has_edge || is_numeral(top_.back().names[0])))))
      throw BadInput(
          msg("{} would be one vertex, in a graph without edges: put a space between "
              "the ends of an edge, or name the format, as in format=grid or format=edges",
              last.quoted()),
          last.number);
  }

  // The rows.

  // Calls would cost a third as much again as the work.
  [[gnu::flatten]] bool add_if_numbers(std::string_view text) {
    const auto edge = take_plain_edge(text);
    if (!edge || !text.empty()) return false;
    list_.add({list_.names.add_small(edge->from), list_.names.add_small(edge->to)}, budget_);
    if (list_.names.size() > limits::vertices) require_graph_size(list_.names.size(), 0);
    check_.add_plain_edge(lines_.number());
    return true;
  }

  // Most other lines are two names of letters and digits, about which there is little to check.
  bool add_if_plain(std::string_view text) {
    const std::string_view from = plain_name_at_start(text);
    if (from.empty() || from.size() + 1 >= text.size()) return false;
    const char gap = text[from.size()];
    const std::string_view to = text.substr(from.size() + 1);
    const bool is_plain_gap =
        gap == ',' || gap == ';' || gap == '\t' || (gap == ' ' && split_at_spaces_);
    if (!is_plain_gap || plain_name_at_start(to).size() != to.size()) return false;
    add_names(from, to);
    check_.add_plain_edge(lines_.number(), from, to);
    return true;
  }

  // Fills row_, unless the line says nothing.
  bool split(std::string_view text) {
    const bool is_at_top = top_.empty();
    // KONECT, SNAP and Gephi say so in the file.
    if (keys_.use == EdgeUse::leads && keys_.format.empty() &&
        (text.starts_with("% sym ") || text.find("Undirected") != std::string_view::npos))
      refuse_unless_edges(
          msg("{} could lead one way or both: write -> for each way", msg("an edge")),
          lines_.number());
    if (notation::is_empty_row(text) || is_foreign_comment(text)) {
      // Brackets may enclose the whole list, but one that opens after a row opens a block.
      const bool is_comment = starts_like_comment(text);
      if (!is_at_top && !is_comment && text.find_first_of("[{") != std::string_view::npos &&
          text.find_first_of("#]}") == std::string_view::npos)
        refuse_foreign_syntax(notation::Scanner(text, {lines_.number()}), text);
      if (is_at_top && is_comment) last_comment_ = lines_.number();
      return false;
    }
    if (is_at_top && (text.ends_with(':') || text.ends_with("：")) && notation::is_title(text)) {
      has_skipped_label_ = true;
      return false;
    }
    row_.number = lines_.number();
    row_.text.clear();
    extend_row(text);
    while (!(keys_.columns ? pick_columns() : split_names(row_))) read_to_closing_quote();
    return !row_.names.empty();
  }

  // One that cannot be an edge: its sign stands apart, or it has too many words.
  bool is_foreign_comment(std::string_view text) const {
    if (!starts_like_comment(text = trimmed(text))) return false;
    const std::size_t after_signs = std::min(text.find_first_not_of(" #%/"), text.size());
    return after_signs == text.size() || text[after_signs - 1] == ' ' ||
           (delimiter_ == ' ' && !keys_.columns && std::ranges::count(text, ' ') > 1 &&
            text.find_first_of(">\"{") == std::string_view::npos && !notation::has_digit(text));
  }

  void extend_row(std::string_view text) {
    if (row_.text.size() + text.size() > limits::graph_line_bytes)
      throw BadInput(
          msg("a line is one edge, and may hold at most {} bytes", limits::graph_line_bytes)
              .due_to(Cause::limit),
          row_.number);
    row_.text += text;
  }

  // As in CSV, a field in quotes may hold a line break.
  void read_to_closing_quote() {
    const std::size_t column = character_count(row_.text.substr(0, row_.text.rfind('"'))) + 1;
    for (auto line = lines_.next();; line = lines_.next()) {
      if (!line)
        throw BadInput(msg("this quote is never closed: end the name with another"), row_.number,
                       column);
      extend_row("\n" + std::string(*line));
      if (line->find('"') != std::string_view::npos) break;
    }
    budget_.spend(row_.text.size() / 16);
  }

  bool pick_columns() {
    if (!split_cells(row_, delimiter_)) return false;
    auto& names = row_.names;
    const auto [from, to] = *keys_.columns;
    // "a b 0,5" may be three cells, with a decimal comma.
    if (delimiter_ == ',' && names.size() == 2 && is_numeral(names[1]) &&
        !row_.text.starts_with('"') && std::ranges::count(names[0], ' ') >= 2 &&
        is_numeral(names[0].substr(names[0].size() - 1)))
      refuse_spaces(row_);

    if (top_.empty() && std::min(from, to) == 1 && names.size() > 2 && names[0].empty() &&
        !names[2].empty() && keys_.format.empty())
      refuse_unless_edges(
          msg("column 1 has no heading, so it could number the rows: write columns=2,3"),
          row_.number);
    row_.cells = names.size();
    row_.split_at_spaces = delimiter_ == ' ';
    row_.has_empty_corner = std::min(from, to) > 1 && names.size() > 2 && names[0].empty();
    row_.empty_columns = 0;
    const auto filled = std::ssize(names) - std::ranges::count(names, "");
    if (names.size() >= std::max(from, to)) {
      const bool lacks_first = names[std::min(from, to) - 1].empty();
      const bool is_a_total = names[std::max(from, to) - 1].empty() &&
                              filled > static_cast<std::ptrdiff_t>(std::min(from, to));
      row_.empty_columns = lacks_first || is_a_total ? 1 : 0;
      names = {names[from - 1], names[to - 1]};
    } else if (names.size() != 1 ||
               (!top_.empty() && names[0].find_first_of(" \t,;") != std::string::npos)) {
      throw BadInput(msg("{} has no column {}", row_.quoted(), std::max(from, to)), row_.number);
    }
    std::erase(names, "");
    for (const std::string& name : names)
      refuse_lost_characters(notation::Scanner("", {row_.number}), name);
    return true;
  }

  [[noreturn]] static void refuse_too_many_names(const EdgeRow& row) {
    throw BadInput(
        row.has_arrow
            ? msg("{} holds {} names, but a line is one edge: give each edge a line of its own, "
                  "and put a name with spaces in double quotes",
                  row.quoted(), row.names.size())
            : msg("{} holds {} names, but a line is one edge: if the file is a table, pick the two "
                  "ends of an edge as in columns=1,2, and if a name has spaces, put it in double "
                  "quotes",
                  row.quoted(), row.names.size()),
        row.number);
  }

  [[noreturn]] static void refuse_spaces(const EdgeRow& row) {
    throw BadInput(
        msg("a space in {} could separate two names or be part of one: put a comma between "
            "names, or a name in double quotes, or for a table add columns=1,2",
            row.quoted()),
        row.number);
  }

  // "New York" is an edge in one file, and a lone vertex in a file that has "Boston,New York".
  void check_spaces(const EdgeRow& row) {
    const auto is_two_numbers = [](const std::string& name) {
      return name.find(' ') != std::string::npos &&
             name.find_first_not_of("0123456789: ") == std::string::npos;
    };
    if (row.has_spaced_name && std::ranges::any_of(row.names, is_two_numbers)) refuse_spaces(row);
    if (row.split_at_spaces && !split_at_spaces_) split_at_spaces_ = row;
    has_spaced_name_ = has_spaced_name_ || row.has_spaced_name;
    if (has_spaced_name_ && split_at_spaces_) refuse_spaces(*split_at_spaces_);
  }

  void add(const EdgeRow& row) {
    for (const std::string& name : row.names) host::require_utf8(name, row.number);
    if (row.names.size() > 2) refuse_too_many_names(row);
    check_spaces(row);
    if (row.names.size() == 1 && list_.edges.empty()) last_lone_row_ = row;
    if (row.names.size() == 1 && !list_.edges.empty() && !edges_in_a_run_)
      edges_in_a_run_ = list_.edges.size();
    add_names(row.names[0], row.names.size() == 2 ? row.names[1] : std::string_view());
    check_.add(row);
  }

  void add_names(std::string_view first, std::string_view second) {
    if (const auto& top = top_.back().names; first == top.front() && second == top.back())
      copy_of_top_ = lines_.number();
    const Vertex from = list_.names.add(first);
    if (!second.empty()) list_.add({from, list_.names.add(second)}, budget_);
    budget_.require_memory(static_cast<double>(list_.bytes()));
    require_graph_size(list_.names.size(), 0);
  }

  GraphLines& lines_;
  const FormatKeys& keys_;
  Budget& budget_;
  EdgeList list_;
  EdgeCheck check_{list_, keys_, budget_};
  EdgeRow row_;
  char32_t delimiter_ = table_delimiter(lines_.opening_rows());

  std::vector<EdgeRow> titles_;  // of too many words for an edge
  std::vector<EdgeRow> top_;     // up to the first row that is as wide as an edge
  bool has_skipped_label_ = false;
  std::size_t last_comment_ = 0;  // its line, above those rows
  std::size_t copy_of_top_ = 0;   // the line of one
  std::optional<std::size_t> edges_in_a_run_;
  EdgeRow last_lone_row_;  // before any edge

  bool has_spaced_name_ = false;
  std::optional<EdgeRow> split_at_spaces_;  // the first such row
};

}  // namespace

EdgeList read_edges(GraphLines& lines, const FormatKeys& keys) {
  return EdgeListReader(lines, keys).read();
}

}  // namespace lastmove
