// A judge's input has numbers that are no part of a case: counts, or zeros at the end. A table may
// number its rows or its columns. Only the whole input shows whether it could have such numbers, so
// this watches it go by, in constant memory, and is asked at the end.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lastmove/lastmove.hpp"
#include "notation/case_template.hpp"

namespace lastmove::notation {

/// The template that the layout `counted` stands for.
inline constexpr std::string_view counted_template = "{#heaps}\n{heaps}";

class LayoutCheck {
 public:
  /// Stands for an entry that is no number of 64 bits, and so counts nothing.
  static constexpr std::int64_t other = -1;

  /// For an input with a case on each line. Unless the game `takes_any_count` of items, a count or
  /// a row's number among them is an error anyway.
  LayoutCheck(const Layout& layout, bool takes_any_count);
  /// For one that is read through a template, which it borrows.
  LayoutCheck(const Layout& layout, const CaseShape& shape, bool uses_first_field);

  // These are told of all that is read as cases.
  void begin_row(std::string_view line, std::size_t number);
  void add(std::int64_t entry, std::size_t characters = 0);  // which only a string has
  void end_case(bool is_all_zeros);
  void add_whole_case(std::span<const std::int64_t> row);

  /// Throws InputError if the input would also fit another layout.
  void finish(std::string_view header);

 private:
  /// Follows the input as a template would read it.
  class Tally {
   public:
    explicit Tally(std::span<const CaseShape::Field> fields = {});

    void add(std::int64_t entry, bool starts_line);
    void fail() { fields_ = {}; }
    bool is_alive() const { return !fields_.empty(); }
    bool is_between_cases() const { return field_ == 0; }
    bool fits() const { return is_alive() && is_between_cases(); }
    bool fits(std::int64_t announced) const { return fits() && cases_ == announced; }

   private:
    std::span<const CaseShape::Field> fields_;
    std::vector<std::optional<bool>> starts_line_;  // by field, in the last case
    std::vector<std::int64_t> lengths_;             // by variable
    std::size_t field_ = 0;
    std::int64_t taken_ = 0;  // of that field's entries
    std::int64_t cases_ = 0;
  };

  void end_row();
  void refuse_counts() const;
  void refuse_pairs_of_lines() const;
  bool heads_only_heaps(const std::vector<std::string>& headings) const;
  void refuse_other_order(const std::vector<std::string>& headings) const;
  void refuse_table(std::string_view header) const;
  [[noreturn]] void refuse(const Message& doubt, const Message& remedy, std::size_t line) const;

  const Layout& layout_;
  const CaseShape* shape_ = nullptr;  // if there is a template
  std::size_t case_width_ = 0;        // of a template that has no list
  bool takes_any_count_ = false;

  // The other layouts. The first two leave out the first entry, as the number of cases.
  Tally after_count_;
  Tally without_first_field_;
  Tally counted_;
  std::optional<std::int64_t> first_entry_;

  std::int64_t cases_ = 0;
  std::int64_t cases_of_zeros_ = 0;
  bool ends_in_zeros_ = false;

  std::int64_t rows_ = 0;
  std::size_t first_line_ = 0;
  std::size_t last_line_ = 0;
  std::size_t column_ = 0;
  bool starts_with_count_ = false;  // this row, for counted_
  std::size_t characters_ = 0;      // of the last entry
  std::int64_t start_of_row_ = 0;
  std::int64_t start_of_row_before_ = 0;
  std::array<bool, 2> is_counted_above_{true, true};  // rows 2, 4, 6 and so on; rows 3, 5, 7
  std::size_t first_width_ = 0;
  std::size_t widest_ = 0;
  std::int64_t first_of_second_column_ = 0;
  bool is_rectangle_ = true;
  bool is_table_ = false;      // with more than spaces between the entries of its first row
  bool starts_empty_ = false;  // that row
  bool first_row_counts_up_ = true;
  bool first_column_counts_up_ = true;
  bool second_column_counts_up_ = true;
};

}  // namespace lastmove::notation
