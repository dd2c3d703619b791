// A table as a b-file of the OEIS: an index and a term on each line, with no index left out.
#include <algorithm>
#include <deque>

#include "app/report/tables.hpp"
#include "explore/family/space.hpp"

namespace lastmove::report {
namespace {

class BFile final : public TableWriter {
 public:
  BFile(const TableHeading& heading, TextSink print, Budget& memory)
      : heading_(heading), print_(print), array_(&memory) {
    const Options& options = heading.options;
    const PositionFamily& family = heading.family;
    if (std::ranges::count(std::array{options.value, options.distance, heading.only.has_value()},
                           true) > 1)
      throw BadInput(
          msg("a b-file holds one sequence: give just one of --value, --distance and --only"));
    if (options.shards > 1)
      throw BadInput(msg("a b-file may leave out no term, so it has no shards"));
    std::vector<explore::Range> ranges;
    for (const std::string& text : family.ranges) explore::read_ranges(text, ranges);
    std::vector<std::size_t> varying;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      if (ranges[i].size() > 1 || ranges[i].is_list) varying.push_back(i);
    }
    if (varying.empty() && ranges.size() == 1) varying = {0};
    const bool is_whole = !heading.only && !family.where && !family.unordered && !family.distinct &&
                          std::ranges::all_of(varying, [&](std::size_t i) {
                            return !ranges[i].is_list && ranges[i].intervals.size() == 1;
                          });
    if (is_whole && varying.size() <= 2) axes_ = varying;
    for (const std::size_t axis : axes_) names_.push_back(ranges[axis].name);
  }

  bool add(const SolvedMember& member) override {
    const std::optional<Integer> term = term_of(member.result);
    if (!term) return false;
    if (heading_.only) {
      for (const Variable& variable : member.variables) {
        for (const std::int64_t number : variable.numbers) print_term(number);
      }
    } else if (axes_.size() == 2) {
      array_.push_back(
          {member.variables[axes_[0]].numbers[0], member.variables[axes_[1]].numbers[0], *term});
    } else {
      if (axes_.size() == 1) move_index_to(member.variables[axes_[0]].numbers[0]);
      print_term(*term);
    }
    return true;
  }

  void finish(const Coverage& coverage) override {
    if (is_rectangle()) {
      print_antidiagonals();
    } else {
      for (const Entry& entry : array_) print_term(entry.term);
    }
    if (coverage.stopped)
      print_(index_ ? "# " + index_->to_string() + " unknown\n" : "# unknown\n");
  }

 private:
  struct Entry {
    std::int64_t row;
    std::int64_t column;
    Integer term;
  };

  // Nothing if it is unknown. Where play can go round, there may be no number: that is -1.
  std::optional<Integer> term_of(const Result& result) const {
    if (result.outcome == Outcome::unknown ||
        (heading_.options.distance && !result.distance && result.outcome != Outcome::draw))
      return std::nullopt;
    if (result.distance) return *result.distance;
    if (result.value) return result.value->integer();
    if (heading_.options.value || result.outcome == Outcome::draw) return -1;
    return result.outcome == Outcome::win ? 1 : 0;
  }

  void move_index_to(std::int64_t number) {
    if (index_ && *index_ != number) throw gap_at(names_[0] + '=' + index_->to_string());
    if (!index_) begin(number, msg("The index is {}.", names_[0]));
  }

  static BadInput gap_at(const std::string& member) {
    return BadInput(msg("a b-file may leave out no term, but {} is no position", member));
  }

  void begin(const Integer& index, const Message& order) {
    const Phrase what = heading_.only ? TableHeading::members_with(*heading_.only)
                                      : phrase("Outcomes in {}, with 1 for a win and 0 for a loss");
    print_(fmt::format("# {}\n# {}\n", heading_.title(what).in(Language::english),
                       order.in(Language::english)));
    index_ = index;
  }

  void print_term(const Integer& term) {
    if (!index_)
      begin(1, heading_.only ? msg("Each position gives its numbers in turn.")
                             : msg("They are in the order of the table, with the first variable "
                                   "changing slowest."));
    if (term == -1 && !heading_.only && !std::exchange(has_explained_, true))
      print_("# -1 stands for no number, where play can go round.\n");
    print_(fmt::format("{} {}\n", index_->to_string(), term.to_string()));
    ++*index_;
  }

  // Its last row may be cut short. It is not one if some members are no position.
  bool is_rectangle() const {
    if (array_.empty()) return false;
    const Entry& first = array_.front();
    const auto width = std::ranges::count(array_, first.row, &Entry::row);
    for (std::int64_t place = 0; const Entry& entry : array_) {
      if (Integer(entry.row) - first.row != place / width ||
          Integer(entry.column) - first.column != place % width)
        return false;
      ++place;
    }
    return true;
  }

  // As the OEIS reads a square array. It ends before the first entry that the table lacks.
  void print_antidiagonals() {
    const std::int64_t top = array_.front().row;
    const std::int64_t left = array_.front().column;
    const auto place_of = [&](const Entry& entry) {
      return std::pair(Integer(entry.row) - top + entry.column - left, entry.row);
    };
    std::ranges::sort(array_, {}, place_of);
    begin(top, msg("The array is read by antidiagonals, with {} rising along each.", names_[0]));
    std::pair<Integer, std::int64_t> next{0, top};
    for (auto entry = array_.begin(); entry != array_.end() && place_of(*entry) == next; ++entry) {
      print_term(entry->term);
      next = entry->column == left ? std::pair(next.first + 1, top)
                                   : std::pair(next.first, entry->row + 1);
    }
  }

  const TableHeading& heading_;
  TextSink print_;
  std::vector<std::size_t> axes_;  // the variables of a sequence or an array; or else none
  std::vector<std::string> names_;
  std::pmr::deque<Entry> array_;
  bool has_explained_ = false;
  std::optional<Integer> index_;  // of the next term, once there is one
};

}  // namespace

std::unique_ptr<TableWriter> bfile_table(const TableHeading& heading, TextSink print,
                                         Budget& memory) {
  return std::make_unique<BFile>(heading, print, memory);
}

}  // namespace lastmove::report
