#include "app/report/packed_table.hpp"

#include <algorithm>
#include <cstring>

#include "explore/family/space.hpp"

namespace lastmove::report {

void PackedTable::append(std::size_t column, std::int64_t number) {
  columns_[column].append(reinterpret_cast<const char*>(&number), sizeof number);
}

bool PackedTable::add(const SolvedMember& member) {
  const Result& result = member.result;
  columns_.resize(first_of_variables + 2 * member.variables.size());
  // All that may throw comes first, so the columns stay in step. The reader will make a copy.
  std::size_t bytes = 0;
  for (const std::string& column : columns_) bytes += 2 * column.size();
  if (bytes > held_.bytes()) held_.grow(bytes - held_.bytes() + bytes / 64);
  member.spell(position_);

  if (result.value && !result.value->integer().is_small())
    wide_values_.emplace_back(columns_[outcomes].size(), result.value->integer().to_string());
  columns_[outcomes] += static_cast<char>(result.outcome);
  if (heading_.options.value)
    append(values, result.value && result.value->integer().is_small()
                       ? result.value->integer().small()
                       : -1);
  if (heading_.options.distance)
    append(distances, result.distance ? static_cast<std::int64_t>(*result.distance) : -1);
  const auto shared = std::min<std::ptrdiff_t>(
      std::ranges::mismatch(position_, position_before_).in1 - position_.begin(), UINT8_MAX);
  ((columns_[positions] += static_cast<char>(shared))
       .append(position_, static_cast<std::size_t>(shared))) += '\0';
  std::swap(position_, position_before_);
  for (std::size_t column = first_of_variables; const Variable& variable : member.variables) {
    for (const std::int64_t number : variable.numbers) append(column, number);
    if (variable.is_list) append(column + 1, std::ssize(variable.numbers));
    column += 2;
  }
  return true;
}

void PackedTable::finish(const Coverage& coverage) {
  std::vector<explore::Range> ranges;
  for (const std::string& text : heading_.family.ranges) explore::read_ranges(text, ranges);
  columns_.resize(first_of_variables + 2 * ranges.size());
  const auto fields_of_range = [](const explore::Range& range) {
    return [&range](JsonWriter& json) {
      json.field("name", range.name).field("is_list", range.is_list);
      json.list("intervals", range.intervals, [](explore::Interval each) {
        return std::array{each.first, each.last};
      });
    };
  };
  const auto as_pair = [](const auto& wide) {
    return std::array{std::to_string(wide.first), wide.second};
  };
  JsonWriter json;
  json.open('{')
      .list("variables", ranges, fields_of_range)
      .list("wide_values", wide_values_, as_pair);
  json.field("skipped", Decimal{coverage.skipped}).assumption_of(coverage).stop_of(coverage);
  print_(json.close('}').take() + '\n');
}

void PackedTable::replay(std::span<const std::string_view> columns,
                         FunctionRef<void(const Variables&, const Result&)> take) {
  Variables member((columns.size() - first_of_variables) / 2, {.numbers = {0}});
  for (std::size_t i = 0; i < columns[outcomes].size(); ++i) {
    const auto number_in = [&](std::size_t column) {
      std::int64_t number = -1;
      if (columns[column].size() / sizeof number > i)
        std::memcpy(&number, &columns[column][i * sizeof number], sizeof number);
      return number;
    };
    for (std::size_t k = 0; k < member.size(); ++k)
      member[k].numbers[0] = number_in(first_of_variables + 2 * k);
    Result result{static_cast<Outcome>(columns[outcomes][i])};
    if (const std::int64_t value = number_in(values); value >= 0)
      result.value = Nimber(Integer(value));
    if (const std::int64_t distance = number_in(distances); distance >= 0)
      result.distance = static_cast<std::size_t>(distance);
    take(member, result);
  }
}

}  // namespace lastmove::report
