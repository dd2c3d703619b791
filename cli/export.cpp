// The solution of the card game is pasted together from the very files that lastmove is built from.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <sstream>

#include "app/report/json.hpp"
#include "family.hpp"
#include "problem.hpp"

namespace lastmove::cli {
namespace {

struct SourceFile {
  std::string_view name;  // as it is included
  std::string_view text;
};

constexpr std::array source_files{
#include "contest_files.inc"
#include "matching_files.inc"
};

class Amalgam {
 public:
  // Adds a file once, after all that it includes.
  void add(std::string_view name) {
    if (!added_.emplace(name).second) return;
    std::istringstream lines(
        std::string(std::ranges::find(source_files, name, &SourceFile::name)->text));
    std::string own = fmt::format("\n// ---- {} ----\n\n", name);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("#include <")) {
        standard_includes_.insert(line);
      } else if (line.starts_with("#include \"")) {
        add(line.substr(line.find('"') + 1, line.rfind('"') - line.find('"') - 1));
      } else if (line != "#pragma once" && !(line.empty() && own.ends_with("\n\n"))) {
        own += line + '\n';
      }
    }
    body_ += own;
  }

  std::string text() const {
    return fmt::format(
        "// The divisor-or-multiple card game, from lastmove {} (MIT licence). Start at main, at "
        "the end.\n"
        "// It needs only: g++ -std=c++17 -O2\n\n{}\n{}",
        version(), fmt::join(standard_includes_, "\n"), body_);
  }

 private:
  std::set<std::string> added_;
  std::set<std::string> standard_includes_;
  std::string body_;
};

void print_source(const std::string& source, const Arguments& arguments, Console& console) {
  const auto as_json = [&](JsonWriter& json) { json.field("source", source); };
  console.print(arguments.has("--json") ? json_object(as_json) + '\n' : source);
}

std::optional<Claim> read_rule(const Arguments& arguments) {
  const auto loses_if = arguments.value("--loses-if");
  const auto value_is = arguments.value("--value-is");
  if (loses_if && value_is) throw BadInput(msg("give --loses-if or --value-is, but not both"));
  if (loses_if) return LosesIf{*loses_if};
  return value_is ? std::optional<Claim>(ValueIs{*value_is}) : std::nullopt;
}

// The output is meant for a file, so what went wrong goes to the notes.
template <class Finding>
void explain_refusal(const Finding& finding, const Arguments& arguments, Console& console) {
  if (arguments.has("--json")) console.print_line(to_json(finding));
  std::istringstream lines(report::to_text(finding, {console.language()}));
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty()) console.note(line);
  }
}

ExitCode run_export(const Arguments& arguments, Console& console) {
  const Options options = read_options(arguments, console);
  if (arguments.words == std::vector<std::string>{"cards"}) {
    for (const Flag& flag : export_command().flags)
      arguments.refuse_beside("'export cards'", {"--" + std::string(flag.name)});
    Amalgam solution;
    solution.add("cards.cpp");
    print_source(solution.text(), arguments, console);
    return answered;
  }
  const api::Export result =
      api::export_solution(read_problem(arguments), read_rule(arguments), options);
  if (result.source) {
    print_source(*result.source, arguments, console);
  } else if (result.check) {
    explain_refusal(*result.check, arguments, console);
  } else if (result.coverage.stopped && !arguments.has("--json")) {
    console.note(
        msg("no program was written: the ranges are where the rule is found and tested, so give "
            "small ones, such as n=0..100"));
  } else {
    explain_refusal(result.guess.value_or(Guess{.coverage = result.coverage}), arguments, console);
  }
  const ExitCode code = note_coverage(result.coverage, console);
  return result.source || (code != answered && !(result.check && result.check->counterexample))
             ? code
             : refuted;
}

}  // namespace

Command export_command() {
  std::vector<Flag> flags = problem_flags("lines|cases|until-zero");
  flags.push_back({"loses-if", "EXPR", phrase("Use this rule for when the player to move loses")});
  flags.push_back({"value-is", "EXPR", phrase("Use this rule for the Grundy value")});
  return {
      "export",
      "FAMILY RANGE... | cards",
      phrase("Print a one-file solution for an online judge"),
      {phrase(
           "It is C++17 with only the standard library. It answers by the pattern that guess finds "
           "on the ranges,\n"
           "or by your own rule, which is tested there. If there is none that holds, the exit code "
           "is 1.\n"
           "'export cards' prints a program that reads and prints as judge does on clean input."),
       family_help},
      "  lastmove export \"bash:k n\" k=1..5 n=0..60 --read '{n} {k}' --layout cases --verdicts "
      "First,Second\n"
      "  lastmove export cards > cards.cpp",
      family_flags(flags),
      run_export};
}

}  // namespace lastmove::cli
