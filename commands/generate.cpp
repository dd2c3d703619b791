#include <fmt/format.h>

#include "base/text.hpp"
#include "commands/command.hpp"
#include "host/files.hpp"

namespace lastmove::commands {
namespace {

// For each test, its input and then its answer.
std::vector<std::string> new_paths(const std::string& folder, std::uint64_t tests) {
  std::vector<std::string> paths;
  const std::size_t width = std::max<std::size_t>(std::to_string(tests).size(), 2);
  for (std::uint64_t test = 1; test <= tests; ++test) {
    for (const char* ending : {"in", "ans"}) {
      paths.push_back(fmt::format("{}{}{:0{}}.{}", folder, folder.ends_with('/') ? "" : "/", test,
                                  width, ending));
      if (!host::exists(paths.back())) continue;
      throw BadInput(msg("'{}' is there already: remove the old tests, or name another folder",
                         printable(paths.back(), 200))
                         .due_to(Cause::file));
    }
  }
  return paths;
}

ExitCode run_generate(const Arguments& arguments, Console& console) {
  const ContestProblem problem{read_family(arguments), read_layout(arguments)};
  const TestPlan plan{arguments.number(option::tests).value_or(TestPlan().tests),
                      arguments.number(option::cases).value_or(0),
                      arguments.number(option::seed).value_or(0)};
  const std::optional<std::string> folder = arguments.text(option::out);
  if (!folder) throw BadInput(msg("name the folder for the tests, as in --out tests"));
  const std::vector<std::string> paths = new_paths(*folder, plan.tests);
  const GeneratedTests tests = generate_tests(problem, plan, arguments.options());
  if (!tests.files.empty()) host::make_folder(*folder);
  for (std::size_t i = 0; i < tests.files.size(); ++i) {
    host::replace_file(paths[2 * i], tests.files[i].input);
    host::replace_file(paths[2 * i + 1], tests.files[i].answer);
  }
  if (arguments.wants_json()) {
    console.print_line(to_json(tests));
  } else if (tests.cases > 0) {
    console.print_line(msg("Wrote {} tests to {}, with {} cases in all, of which {} are losses.",
                           tests.files.size(), printable(*folder, 200), tests.cases, tests.losses)
                           .in(arguments.options().language));
  }
  const ExitCode code = note_coverage(tests.coverage, console);
  if (tests.cases == 0)
    console.note(
        msg("nothing was written, since a case is out of reach: narrow the ranges, raise --time, "
            "or in your own rules declare their formula"));
  return code;
}

}  // namespace

Command generate_command() {
  return {"generate",
          "FAMILY RANGE...",
          phrase("Write the tests of a contest problem"),
          {phrase("About half of the cases are losses. They include the smallest and the largest, "
                  "and numbers on which\n"
                  "programs often go wrong."),
           family_help},
          "  lastmove generate \"nim d\" 'd=[1..10^18]x1..50' --read '{#d}\\n{d}' --layout cases "
          "--out \"$(mktemp -d)\"",
          layout_options(problem_layouts) +
              OptionSet{option::out, option::tests, option::cases, option::seed} + family_options(),
          run_generate};
}

}  // namespace lastmove::commands
