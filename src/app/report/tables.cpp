#include "app/report/tables.hpp"

#include "app/report/json.hpp"
#include "base/text.hpp"
#include "language/members.hpp"

namespace lastmove::report {
namespace {

// A spreadsheet would run a field that begins like a formula, as a file's name may.
std::string csv_field(std::string text) {
  if (text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

class CsvTable final : public TableWriter {
 public:
  CsvTable(bool counts_moves, TextSink print) : row_{.counts_moves = counts_moves}, print_(print) {}

  bool add(const SolvedMember& member) override {
    member.fill_in(row_);
    std::string line;
    if (!std::exchange(has_header_, true)) {
      for (const Variable& variable : row_.variables) line += variable.name + ',';
      line += row_.counts_moves ? "position,outcome,value,distance\n" : "position,outcome,value\n";
    }
    for (const Variable& variable : row_.variables)
      line += (variable.is_list ? csv_field(language::value_text(variable))
                                : language::value_text(variable)) +
              ',';
    line += fmt::format("{},{},{}", csv_field(row_.position), name(row_.outcome),
                        row_.value.value_or(""));
    if (row_.counts_moves) line += ',' + (row_.distance ? std::to_string(*row_.distance) : "");
    print_(line += '\n');
    return true;
  }

 private:
  Row row_;
  TextSink print_;
  bool has_header_ = false;
};

// The rows may be too many to hold, so the object around them is written in pieces.
class JsonTable final : public TableWriter {
 public:
  JsonTable(bool counts_moves, TextSink print) : row_{.counts_moves = counts_moves}, print_(print) {
    json_.open('{').key("rows").open('[');
  }

  bool add(const SolvedMember& member) override {
    is_begun_ = true;
    member.fill_in(row_);
    print_(json_.value([&](JsonWriter& json) { write_fields(row_, json); }).take());
    return true;
  }

  void finish(const Coverage& coverage) override {
    json_.close(']')
        .field("skipped", Decimal{coverage.skipped})
        .assumption_of(coverage)
        .stop_of(coverage);
    print_(json_.close('}').take() + '\n');
  }

  void abandon() override {
    if (is_begun_)
      print_(json_.close(']').close('}').take() + '\n');  // the error has a line of its own
  }

 private:
  Row row_;
  TextSink print_;
  JsonWriter json_;
  bool is_begun_ = false;
};

}  // namespace

Phrase TableHeading::members_with(Outcome outcome) {
  return outcome == Outcome::draw  ? phrase("Draws in {}")
         : outcome == Outcome::win ? phrase("Wins in {}")
                                   : phrase("Losses in {}");
}

Message TableHeading::title(Phrase of_outcomes) const {
  return {options.distance ? phrase("Moves to the end in {}")
          : options.value  ? phrase("Grundy values of {}")
                           : of_outcomes,
          printable(position(), 70)};
}

std::unique_ptr<TableWriter> csv_table(const TableHeading& heading, TextSink print) {
  return std::make_unique<CsvTable>(heading.options.distance, print);
}

std::unique_ptr<TableWriter> json_table(const TableHeading& heading, TextSink print) {
  return std::make_unique<JsonTable>(heading.options.distance, print);
}

}  // namespace lastmove::report
