#include "app/report/table_layout.hpp"

#include <algorithm>

namespace lastmove::report {

bool TableLayout::add(const SolvedMember& member) {
  const Variables& variables = member.variables;
  if (heading_.only || (heading_.options.value && heading_.options.distance) ||
      variables.size() > 2 || std::ranges::any_of(variables, &Variable::is_list)) {
    member.fill_in(row_);
    print_row(row_);
    return true;
  }
  while (names_.size() < variables.size()) names_.push_back(variables[names_.size()].name);
  Cell cell{variables.front().numbers[0], variables.back().numbers[0], cell_text(member.result)};
  if (is_full_before(cell)) print_held();
  widest_ = std::max(widest_, cell.text.size());
  held_.push_back(std::move(cell));
  return true;
}

void TableLayout::finish(const Coverage& coverage) {
  constexpr std::array<Phrase, 4> meanings{{phrase(". the player to move wins"),
                                            phrase("L the player to move loses"),
                                            phrase("D a draw"), phrase("? unknown")}};
  if (!held_.empty()) print_held();
  std::vector<Message> legend;
  if (do_even_distances_lose_)
    legend.emplace_back(
        *do_even_distances_lose_
            ? phrase("With an even number of moves left, the player to move loses.")
            : phrase("With an odd number of moves left, the player to move loses."));
  for (std::size_t i = 0; i < meanings.size(); ++i) {
    if (is_marked_.at(i)) legend.emplace_back(meanings.at(i));
  }
  print_end(legend, coverage.stopped.has_value());
}

Message TableLayout::measure() const {
  return heading_.options.distance ? msg("distance")
         : heading_.options.value  ? msg("value")
                                   : msg("outcome");
}

std::string TableLayout::cell_text(const Result& result) {
  if (result.value) return result.value->integer().to_string();
  if (result.distance) {
    do_even_distances_lose_ = (*result.distance % 2 == 0) == (result.outcome == Outcome::lose);
    return std::to_string(*result.distance);
  }
  const auto outcome = static_cast<std::size_t>(result.outcome);
  is_marked_.at(outcome) = true;
  return {marks[outcome]};
}

// A band ends with a line, unless that is very long.
bool TableLayout::is_full_before(const Cell& next) const {
  constexpr std::size_t line_length = 20;
  constexpr std::size_t band = 50'000;
  if (names_.size() == 1) return held_.size() == line_length;
  const std::size_t size = held_.size() * (1 + widest_ / sizeof(Cell));
  return size >= 2 * band || (size >= band && next.line != held_.back().line);
}

void TableLayout::print_held() {
  names_.size() == 1 ? print_line(held_) : print_grid(held_);
  held_.clear();
  widest_ = 0;
}

}  // namespace lastmove::report
