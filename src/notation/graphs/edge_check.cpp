#include "notation/graphs/edge_check.hpp"

#include <algorithm>

#include "notation/graphs/first_row.hpp"

namespace lastmove {
namespace {

bool has_letter(std::string_view text) {
  notation::Scanner scanner(text);
  scanner.skip_until(notation::is_letter);
  return !scanner.at_end();
}

// The b of "b: 3" or "b (3)". Where people draw arrows, they add more: "b [go]", "|go| b", "b 3",
// or before the row a bullet or a number, as in "2. b".
std::string_view without_label(std::string_view name, bool is_end, const EdgeRow& row) {
  if (const std::size_t comment = name.find(" #"); comment < name.size())
    return name.substr(0, comment);
  if (const std::size_t mark = name.find_first_of(":([=");
      mark < name.size() && mark > 0 && (row.has_arrow || !has_letter(name.substr(mark))))
    return trimmed(name.substr(0, mark));
  if (!row.has_arrow) return name;
  if (name.starts_with('|') || name.starts_with('>'))
    return trimmed(name.substr(name.find_last_of("|>") + 1));
  const std::size_t first = name.find(' ');
  const std::size_t last = name.rfind(' ');
  if (first == std::string_view::npos) return name;
  if (!is_end && !has_letter(name.substr(0, first))) return name.substr(first + 1);
  const bool is_on_arrow = name.substr(last + 1).starts_with('-');
  return is_on_arrow || !has_letter(name.substr(last)) ? name.substr(0, last) : name;
}

// As people write one, as spreadsheets do, and as R does among names in quotes.
bool is_missing_value(const std::string& name, const EdgeRow& row) {
  return name.find_first_not_of('-') == std::string::npos || name == "#N/A" ||
         (name.starts_with('#') && name.ends_with('!')) ||
         (name == "NA" && row.text.find('"') != std::string::npos &&
          row.text.find("\"NA\"") == std::string::npos);
}

// With ASCII for its look-alikes, no more spaces than show, and a number as its digits.
std::string plain_form(std::string_view name) {
  std::string plain;
  for (notation::Scanner text(name); !text.at_end(); text.advance()) {
    const char32_t c = text.peek();
    if (c >= 0x80 || notation::is_letter(c)) {
      plain += text.typed();
    } else if (c != ' ' || !(text.is_invisible() || plain.ends_with(' '))) {
      plain += static_cast<char>(c);
    }
  }
  plain = trimmed(plain);
  std::string digits = plain;
  if (plain.size() > 4 && (plain.end()[-4] == ',' || plain.end()[-4] == ' '))
    std::erase(digits, plain.end()[-4]);
  const bool is_decimal = plain.find_first_of(".+") != std::string::npos;
  if (is_decimal) return whole_number_in(plain).value_or(plain);
  return is_numeral(digits) ? digits : plain;
}

}  // namespace

bool starts_like_comment(std::string_view text) {
  text = trimmed(text);
  return text.starts_with('#') || text.starts_with('%') || text.starts_with("//");
}

void refuse_unless_edges(const Message& doubt, std::size_t line) {
  throw BadInput(msg("{}; or to read every line as it stands, add format=edges", doubt), line);
}

void EdgeCheck::add(const EdgeRow& row) {
  const bool is_edge = row.names.size() == 2;
  if (row.number > last_line_) last_lone_name_ = is_edge ? "" : row.names[0];
  last_line_ = std::max(last_line_, row.number);
  if (!keys_.format.empty()) return;
  const auto refuse = [&](Phrase doubt) { refuse_unless_edges({doubt, row.quoted()}, row.number); };
  if (row.has_headless_arrow && keys_.use == EdgeUse::leads)
    refuse(phrase("{} could lead one way or both: write -> for each way"));
  for (const std::string& name : row.names) {
    if (is_missing_value(name, row))
      refuse(phrase("in {}, a cell could stand for no vertex: empty it"));
    if (name.find_first_of(",;\t", name.find('\n')) != std::string::npos)
      refuse(phrase("the quotes of {} run across other rows: close them"));
  }
  // Where spaces separate, a row with more cells than another may have a name of two words.
  if (row.cells > 1 && row.split_at_spaces && !is_numeral(row.names[0])) {
    if (const std::size_t last = std::exchange(width_, row.cells); last > 0 && last != width_)
      refuse(phrase("{} is not as wide as the row before: put a name with a space in quotes"));
  }

  if (starts_like_comment(row.text) && (!commented_ || row.number < commented_->number))
    commented_ = row;
  has_commented_end_ = has_commented_end_ || (is_edge && starts_like_comment(row.names[1]));
  if (is_edge) least_indent_ = std::min(least_indent_, row.empty_columns);
  const bool is_just_indented = is_edge && row.text.starts_with('\t');
  if (!is_just_indented && row.empty_columns > (most_indented_ ? most_indented_->empty_columns : 0))
    most_indented_ = row;
  add_words(row.number, {row.names.front(), row.names.back()});
  for (std::size_t end = 0; end < row.names.size(); ++end) add_spelling(row, end);
}

// A single letter, such as s or t, is usual among numbers.
void EdgeCheck::add_words(std::size_t line, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (word_ || (character_count(name) == 1 && has_letter(name))) continue;
    notation::Scanner text(name);
    if (text.skip(notation::is_digit); text.at_end()) continue;
    if (keys_.names(name)) {
      has_word_of_term_ = true;
    } else {
      word_.emplace(line, name);
    }
  }
}

void EdgeCheck::add_spelling(const EdgeRow& row, std::size_t end) {
  const std::string& name = row.names[end];
  // A lone b-c may be an edge.
  std::string_view bare = row.names.size() == 1
                              ? std::string_view(name).substr(0, name.find_first_of("-:>"))
                              : without_label(name, end > 0, row);
  if (bare.empty() || (bare != name && row.text.find('"' + name + '"') != std::string::npos))
    bare = name;
  std::string plain = plain_form(bare);
  if (plain == name || list_.names.stand_in(plain) == list_.names.stand_in(name)) return;
  budget_.require_memory(static_cast<double>(list_.bytes() + 200 * spellings_.size()));
  const Spelling spelling{row.number, std::move(plain), bare != name};
  spellings_.try_emplace(name, spelling).first->second.is_at[end] = true;
}

// They matter only if they keep two names apart. A label stands on one side of its edge.
void EdgeCheck::refuse_spellings() const {
  const bool are_labels_names = std::ranges::any_of(spellings_, [](const auto& entry) {
    return entry.second.is_labelled && entry.second.is_at[0] && entry.second.is_at[1];
  });
  std::map<std::string_view, std::string_view> by_plain;
  for (const auto& [name, spelling] : spellings_) {
    budget_.spend();
    if (spelling.is_labelled && are_labels_names) continue;
    const auto [same, is_new] = by_plain.emplace(spelling.plain, name);
    if (is_new && !list_.names.contains(spelling.plain)) continue;
    refuse_unless_edges(
        msg("'{}' and '{}' could be one vertex: write them alike, with no weight or label",
            printable(name), printable(is_new ? spelling.plain : same->second)),
        spelling.line);
  }
}

bool EdgeCheck::is_mostly_numbers() const {
  const auto joins_numbers = [](Edge edge) {
    return std::max(edge.from, edge.to) < VertexNames::small;
  };
  return 3 * list_.names.words().size() <= list_.names.size() &&
         2 * std::ranges::count_if(list_.edges, joins_numbers) >= std::ssize(list_.edges);
}

void EdgeCheck::refuse_closing_zeros() const {
  if (list_.edges.empty()) return;
  const Edge last = list_.edges.back();
  const bool is_loop =
      last_lone_name_.empty() && list_.edges.size() > 1 && last.from == 0 && last.to == 0;
  if (!is_loop && last_lone_name_ != "0") return;
  if ((is_loop && keys_.use != EdgeUse::joins) || !has_other_edge(list_, 0, {0, 0}))
    refuse_unless_edges(msg("this 0 could mark the end of the input: remove the line"), last_line_);
}

void EdgeCheck::refuse_mirror_images() const {
  budget_.require_memory(static_cast<double>(list_.bytes() + 16 * list_.edges.size()));
  std::vector<std::pair<Vertex, Vertex>> forth;
  std::vector<std::pair<Vertex, Vertex>> back;
  for (const auto [from, to] : list_.edges) {
    if (from != to) from < to ? forth.emplace_back(from, to) : back.emplace_back(to, from);
  }
  if (forth.empty() || forth.size() != back.size()) return;
  for (auto* edges : {&forth, &back})
    std::ranges::sort(*edges, [&](const auto& a, const auto& b) { return budget_.spend(), a < b; });
  if (forth == back)
    refuse_unless_edges(
        msg("each edge is listed both ways, and could be one edge or two: list it once"), 1);
}

bool EdgeCheck::finish() const {
  if (!keys_.format.empty()) return false;
  if (commented_ && !has_commented_end_)
    refuse_unless_edges(
        msg("{} could be a comment: if so, begin it with # and a space", commented_->quoted()),
        commented_->number);
  if (most_indented_ && most_indented_->empty_columns > least_indent_)
    refuse_unless_edges(msg("{} has an empty cell, as merged cells and totals do: fill it in",
                            most_indented_->quoted()),
                        most_indented_->number);
  refuse_spellings();
  refuse_closing_zeros();
  if (keys_.use == EdgeUse::counts) refuse_mirror_images();
  // A spreadsheet puts NaN or #REF! in place of a number, and a judge ends its input with END or
  // -1.
  if (word_ && is_mostly_numbers())
    refuse_unless_edges(
        msg("the other vertices are whole numbers, so '{}' could be none: fix or remove it",
            printable(word_->second)),
        word_->first);
  return has_word_of_term_ && is_mostly_numbers();
}

}  // namespace lastmove
