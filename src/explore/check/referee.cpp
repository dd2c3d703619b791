#include "explore/check/check.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "engines/solve/engine.hpp"
#include "host/files.hpp"
#include "host/process.hpp"
#include "language/read/tokens.hpp"
#include "notation/case_template.hpp"

namespace lastmove::explore {
namespace {

using language::is_among;

// Of what a program printed: on one line, and with nothing that a terminal would obey.
std::string excerpt(std::string_view output) {
  std::string start(output.substr(0, 1000));
  std::erase(start, '\r');
  return printable(start, 200);
}

std::string actual_value(const Position& position, Explorer& explorer) {
  const auto value = explorer.solve(position, true).value;
  return value ? value->integer().to_string() : "no value";
}

// As a contest wants it: -1 if no move wins.
std::string smallest_winning_take(const Position& position, solve::Engine& engine) {
  std::optional<Integer> least;
  engine.solve(position).each_winning_move([&](const solve::Step& winning) {
    const std::optional<Integer>& take = winning.move.take;
    if (!take) {
      throw BadInput(
          msg("a winning move from '{}' takes no number: expect the outcome, or in your own rules "
              "label each move \"take N\"",
              printable(position.text(), 200)));
    }
    if (!least || *take < *least) least = take;
    return true;
  });
  return least.value_or(-1).to_string();
}

class ProgramReferee {
 public:
  ProgramReferee(const Program& program, Explorer& explorer)
      : program_(program),
        explorer_(explorer),
        template_(program.input, std::bind_front(&Explorer::compile, &explorer)) {
    if (!explorer.options().files)
      throw BadInput(msg("no program may be run here").due_to(Cause::forbidden));
    if (program.command.empty()) throw BadInput(msg("the program to check is missing"));
    if (program.win.empty() != program.lose.empty() ||
        (!program.win.empty() && lower_case(program.win) == lower_case(program.lose))) {
      throw BadInput(msg("give two different verdicts, one for a win and one for a loss"));
    }
  }

  std::optional<Counterexample> operator()(const Variables& member,
                                           const Position& position) const {
    Counterexample found{.actual = truth(position), .input = template_.filled(member)};
    if (const auto detail = run(found)) found.detail = detail->in(explorer_.options().language);
    if (found.claimed == found.actual && !found.detail) return std::nullopt;
    return found;
  }

 private:
  std::string truth(const Position& position) const {
    switch (program_.expect) {
      case Program::Expect::value: return actual_value(position, explorer_);
      case Program::Expect::count:
        return explorer_.engine().solve(position).count_winning_moves().to_string();
      case Program::Expect::take: return smallest_winning_take(position, explorer_.engine());
      default: return std::string(name(explorer_.solve(position, false).outcome));
    }
  }

  Outcome verdict(std::string_view output) const {
    const std::string said = lower_case(output);
    std::string_view word = said;
    for (const std::string_view ending : {".", "!", " wins", " win", " player"}) {
      if (word.ends_with(ending)) word.remove_suffix(ending.size());
    }
    if (!program_.win.empty()) {
      if (said == lower_case(trimmed(program_.win))) return Outcome::win;
      if (said == lower_case(trimmed(program_.lose))) return Outcome::lose;
    } else if (is_among(word, {"first", "yes", "1", "alice", "win", "true", "先手", "先手必胜"})) {
      return Outcome::win;
    } else if (is_among(word,
                        {"second", "no", "0", "2", "bob", "lose", "false", "后手", "先手必败"})) {
      return Outcome::lose;
    }
    return is_among(word, {"draw", "tie"}) ||
                   (!program_.draw.empty() && said == lower_case(trimmed(program_.draw)))
               ? Outcome::draw
               : Outcome::unknown;
  }

  std::optional<Message> read_answer(std::string_view output, Counterexample& found) const {
    found.claimed = excerpt(output);
    if (output.empty()) {
      found.claimed = "nothing";
      return msg("the program printed nothing");
    }
    if (program_.expect == Program::Expect::outcome) {
      const Outcome said = verdict(output);
      if (said == Outcome::unknown)
        return msg("that is no known verdict: see --verdicts and --expect");
      found.claimed = name(said);
    } else if (program_.expect == Program::Expect::take && found.actual == "-1") {
      if (!program_.lose.empty() && verdict(output) == Outcome::lose) found.claimed = "-1";
    } else if (output == found.actual) {
      found.claimed = output;  // however long
    }
    return std::nullopt;
  }

  host::ChildProcess start(std::string_view input) const {
    try {
      return {program_.command, input};
    } catch (const SystemError& error) {
      const std::string& file = program_.command[0];
      const bool is_here = error.code() == std::errc::no_such_file_or_directory &&
                           file.find('/') == std::string::npos && host::exists(file);
      throw BadInput(
          (is_here ? msg("{}: put ./ before a program in this folder", error.work()) : error.why())
              .due_to(Cause::file));
    }
  }

  // Fills in what the program claims, and returns what is wrong with how it ran.
  std::optional<Message> run(Counterexample& found) const {
    constexpr std::size_t most_output = 1 << 20;
    const auto failed = [&](const char* claim, const Message& how) {
      found.claimed = claim;
      return how;
    };
    const Allowance time({.seconds = program_.seconds});
    host::ChildProcess child = start(*found.input);
    while (child.is_running()) {
      explorer_.budget().check();
      if (child.output().size() > most_output)
        return failed("crash", msg("it printed more than a megabyte"));
      if (time.end())
        return failed("timeout",
                      msg("it did not end within {} s", fmt::to_string(program_.seconds)));
    }
    if (!child.failure()) return read_answer(trimmed(child.output()), found);
    const std::string_view errors = trimmed(child.errors());
    return failed("crash", errors.empty() ? *child.failure()
                                          : msg("{}: {}", *child.failure(),
                                                excerpt(errors.substr(errors.rfind('\n') + 1))));
  }

  const Program& program_;
  Explorer& explorer_;
  notation::InputTemplate template_;
};

}  // namespace

Referee referee_of(const Claim& claim, Explorer& explorer) {
  using Finding = std::optional<Counterexample>;
  if (const auto* program = std::get_if<Program>(&claim)) return ProgramReferee(*program, explorer);
  if (const auto* loses_if = std::get_if<LosesIf>(&claim)) {
    return [&explorer, loses = explorer.callable(loses_if->condition)](
               const Variables& member, const Position& position) -> Finding {
      const Outcome claimed = lose_if(loses(member));
      const Outcome actual = explorer.outcome_noting_draws(position);
      if ((claimed == Outcome::lose) == (actual == Outcome::lose)) return std::nullopt;
      return Counterexample{.claimed = std::string(name(claimed)),
                            .actual = std::string(name(actual))};
    };
  }
  return [&explorer, value = explorer.callable(std::get<ValueIs>(claim).value)](
             const Variables& member, const Position& position) -> Finding {
    Counterexample found{.claimed = value(member).to_string(),
                         .actual = actual_value(position, explorer)};
    return found.claimed == found.actual ? std::nullopt : Finding(std::move(found));
  };
}

}  // namespace lastmove::explore
