#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "app/api/analyst.hpp"
#include "app/api/call.hpp"
#include "base/message.hpp"
#include "base/shard.hpp"
#include "engines/solve/loopy_sum.hpp"

namespace lastmove::api {
namespace {

constexpr std::uint64_t brief_work = 1 << 19;  // of work: under half a second

// Fills in an answer step by step. A step that runs out of budget spoils none of the others.
class AnswerWriter {
 public:
  AnswerWriter(const Position& position, MovesListed listing, const Call& call, Analyst& analyst,
               Answer& answer)
      : position_(position),
        listing_(listing),
        call_(call),
        options_(call.options()),
        most_moves_(std::min(options_.moves, Options::all)),
        engine_(analyst.engine()),
        listed_(analyst.budget(), 0),
        answer_(answer) {}

  void write() {
    if (!shard_.is_whole() && (options_.count || options_.explain || options_.distance))
      throw BadInput(
          msg("a shard only lists its moves: leave out --count, --explain and --distance"));
    using Values = solve::Engine::Values;
    engine_.want_values(options_.value                     ? Values::always
                        : listing_ == MovesListed::nothing ? Values::never
                                                           : Values::if_cheap);
    if (const auto stopped = attempt([&] { solve(); })) answer_ = no_answer(*stopped, call_);
    answer_.outcome = solution_.result.outcome;
    if (listing_ == MovesListed::nothing) return;
    answer_.method = engine_.method();
    answer_.position = position_.text();
    answer_.terms = position_.terms.size();
    if (!answer_.stopped) answer_.reason = call_.say(solution_.reason);
    if (options_.distance && !answer_.stopped) step([&] { engine_.add_distances(solution_); });
    answer_.distance = solution_.result.distance;
    answer_.counts_moves = solution_.after && !solution_.delay;
    if (solution_.result.outcome == Outcome::lose || solution_.result.outcome == Outcome::draw)
      answer_.move_count = "0";
    if (listing_ == MovesListed::winning_moves) {
      list_winning_moves();
    } else if (shard_.is_whole()) {
      list_legal_moves();
    } else {
      list_share_of_moves();
    }
    if (solution_.result.outcome != Outcome::unknown && shard_.is_whole()) add_extras();
    if (options_.explain) add_remarks_on_rules();
    if (engine_.method() == Method::search) answer_.searched = engine_.searched();
  }

 private:
  // Shards are for positions that one machine cannot solve.
  void solve() {
    if (listing_ == MovesListed::nothing)
      solution_.result.outcome = engine_.bare_outcome(position_);
    if (solution_.result.outcome != Outcome::unknown) return;
    const auto work = [&] { solution_ = engine_.solve(position_); };
    if (shard_.is_whole()) return work();
    solution_.reason =
        msg("This is shard {} of {}. The position is won if any shard has a winning move.",
            shard_.number(), shard_.count());
    engine_.budget().within(brief_work, work);
  }

  // Lists the shard's legal moves, and hands each on.
  void list_each_move(FunctionRef<void(std::size_t term, const Move&)> keep) {
    const bool whole = step([&] {
      for (std::size_t term = 0; term < position_.terms.size() && !answer_.more_moves; ++term) {
        position_.terms[term]->moves(engine_.budget(), [&](const Move& move) {
          if (!shard_.gets_next()) return true;
          if (!list(term, move)) return false;
          keep(term, move);
          return true;
        });
      }
    });
    answer_.more_moves = answer_.more_moves || !whole;
  }

  void list_share_of_moves() {
    std::vector<Step> share;
    list_each_move([&](std::size_t term, const Move& move) { share.push_back({term, move}); });
    const bool wants_values = options_.value && position_.play == Play::normal;
    step([&] {
      for (std::size_t i = 0; i < share.size(); ++i) {
        Answer::Move& listed = answer_.moves[i];
        if (listed.result != Outcome::unknown && !wants_values) continue;
        const Result next = engine_.result(share[i].from(position_), wants_values);
        listed.result = reversed(next.outcome);
        if (wants_values && next.value) listed.value = next.value->integer().to_string();
        if (listed.result == Outcome::win) answer_.outcome = Outcome::win;
      }
    });
    answer_.method = engine_.method();
  }

  template <class Work>
  bool step(const Work& work) {
    const auto stopped = attempt(work);
    if (!answer_.stopped) call_.record_stop(answer_, stopped);
    return !stopped;
  }

  // Returns false if the list is full.
  bool list(std::size_t term, const Move& move) {
    if (answer_.moves.size() == most_moves_) {
      answer_.more_moves = true;
      return false;
    }
    Answer::Move listed = solve::listed_move(position_, term, move, options_.language,
                                             answer_.position.size() <= options_.longest_position);
    if (listing_ == MovesListed::legal_moves)
      listed.result = solution_.result.outcome == Outcome::lose ? Outcome::lose : Outcome::unknown;
    if (solution_.after) {
      const Result next = solution_.after({term, move});
      if (listing_ == MovesListed::legal_moves) listed.result = reversed(next.outcome);
      if (next.distance) listed.distance = *next.distance + 1;
      if (next.value) listed.value = next.value->integer().to_string();
    }
    // Its JSON will need as much again, twice over.
    listed_.grow(3 * (sizeof listed + 2 * listed.text.size() + listed.to.size()));
    answer_.moves.push_back(std::move(listed));
    engine_.budget().check();  // making the next position may be long work that no one counts
    return true;
  }

  void list_winning_moves() {
    if (solution_.result.outcome != Outcome::win) return;
    if (solution_.has_cycles || (options_.distance && answer_.counts_moves)) {
      if (!step([&] { list_fastest_wins(); })) answer_.more_moves = true;
      return;
    }
    if (most_moves_ == 0) {
      step([&] {
        answer_.more_moves =
            position_.play == Play::normal || !solve::has_no_move(position_, engine_.budget());
      });
      if (!answer_.more_moves && !answer_.stopped) answer_.move_count = "0";
      return;
    }
    // A term whose moves are out of reach is passed over: those of later terms still win. So is one
    // whose moves cost far more than the outcome did, unless something costly was asked for.
    const bool limits_work =
        ((solution_.has_costly_moves && !options_.value) || engine_.has_assumed()) &&
        !options_.count && options_.moves < Options::all;
    std::uint64_t work = brief_work;
    bool whole = true;
    for (std::size_t term = 0; term < position_.terms.size() && !answer_.more_moves; ++term) {
      const auto list_all = [&] {
        solution_.winning(term).each([&](const Move& move) { return list(term, move); });
      };
      bool is_listed = false;
      if (limits_work) {
        attempt([&] { is_listed = engine_.budget().within(work, list_all); });
      } else {
        is_listed = step(list_all);
      }
      if (is_listed) continue;
      whole = false;
      work /= 8;
      if (!step([&] { engine_.budget().check(); })) break;
    }
    if (limits_work && !whole && !answer_.stopped)
      answer_.reason =
          call_.say(msg("{} To find every winning move would take far longer: ask for all moves.",
                        solution_.reason));
    if (answer_.moves.empty() && solution_.sure_win) step([&] { list(0, *solution_.sure_win); });
    answer_.more_moves = answer_.more_moves || !whole;
    if (!answer_.more_moves) answer_.move_count = std::to_string(answer_.moves.size());
  }

  // With cycles, a winning move may get no nearer the end: following the first must.
  void list_fastest_wins() {
    std::multimap<std::int64_t, Step> fastest;
    std::size_t count = 0;
    for (std::size_t term = 0; term < position_.terms.size(); ++term) {
      solution_.winning(term).each([&](const Move& move) {
        const Step step{term, move};
        fastest.emplace(solution_.delay
                            ? solution_.delay(step)
                            : static_cast<std::int64_t>(*solution_.after(step).distance),
                        step);
        if (++count > most_moves_) fastest.erase(std::prev(fastest.end()));
        return true;
      });
    }
    for (const auto& [distance, win] : fastest) list(win.term, win.move);
    answer_.more_moves = count > most_moves_;
    answer_.move_count = std::to_string(count);
  }

  void list_legal_moves() {
    std::vector<std::vector<Move>> legal(position_.terms.size());
    list_each_move([&](std::size_t term, const Move& move) {
      if (!solution_.after) legal[term].push_back(move);  // or else it is marked already
    });
    if (solution_.result.outcome != Outcome::win) return;
    std::span unmarked(answer_.moves);
    for (std::size_t term = 0; term < legal.size(); ++term) {
      if (!legal[term].empty())
        step([&] { mark_results(solution_.winning(term), legal[term], unmarked); });
      unmarked = unmarked.subspan(legal[term].size());
    }
    if (answer_.more_moves || answer_.stopped) return;
    answer_.move_count =
        std::to_string(std::ranges::count(answer_.moves, Outcome::win, &Answer::Move::result));
  }

  static void mark_results(const MoveList& winning, const std::vector<Move>& legal,
                           std::span<Answer::Move> listed) {
    std::size_t next = 0;
    if (winning.holds) {
      for (; next < legal.size(); ++next)
        listed[next].result = lose_if(!winning.holds(legal[next]));
      return;
    }
    winning.each([&](const Move& winner) {
      while (next < legal.size() && legal[next].text != winner.text)
        listed[next++].result = Outcome::lose;
      if (next < legal.size()) listed[next++].result = Outcome::win;
      return next < legal.size();
    });
    while (next < legal.size()) listed[next++].result = Outcome::lose;
  }

  void add_extras() {
    if (options_.value && !solution_.result.value && solution_.find_value) {
      step([&] { solution_.result.value = solution_.find_value(); });
    }
    if (solution_.result.value) answer_.value = solution_.result.value->integer().to_string();
    if (options_.value && solution_.has_cycles && position_.play == Play::normal)
      step([&] { answer_.loopy_value = loopy_value_text(position_, engine_); });
    if (options_.count && !answer_.move_count) {
      step([&] { answer_.move_count = solution_.count_winning_moves().to_string(); });
    }
    if (!options_.explain) return;
    Working working;
    step([&] {
      engine_.explain(solution_, working);
      engine_.explain_genus(solution_, working);
    });
    if (working.empty()) working.push_back(solution_.reason);
    for (const Message& line : working) answer_.explanation.push_back(call_.say(line));
  }

  // They matter most where the time has run out.
  void add_remarks_on_rules() {
    Working remarks;
    attempt([&] { engine_.explain_rules(position_, remarks); });
    for (const Message& line : remarks) answer_.explanation.push_back(call_.say(line));
  }

  const Position& position_;
  MovesListed listing_;
  const Call& call_;
  const Options& options_;
  std::size_t most_moves_;
  Shard shard_ =
      listing_ == MovesListed::legal_moves ? Shard(options_.shard, options_.shards) : Shard(1, 1);
  solve::Engine& engine_;
  solve::Solution solution_;
  Budget::Reservation listed_;
  Answer& answer_;
};

}  // namespace

Answer no_answer(const Message& why, const Call& call) {
  Answer answer{.reason = call.say(msg("No answer: {}.", why))};
  call.record_stop(answer, why);
  return answer;
}

Answer answer(FunctionRef<Position(Budget&)> read, MovesListed listing, Call& call, Cache& cache,
              const std::string& checkpoint) {
  Answer answer;
  Analyst analyst(call, cache, !call.options().distance);
  const auto stopped = attempt([&] {
    const Position position = read(analyst.budget());
    const Budget::Reservation held(analyst.budget(), position.bytes);
    if (!checkpoint.empty()) analyst.engine().resume(checkpoint, position, call.notes());
    AnswerWriter(position, listing, call, analyst, answer).write();
    if (answer.cause != Cause::memory || !cache.keep_fewer()) return;
    Answer again;
    AnswerWriter(position, listing, call, analyst, again).write();
    if (!again.stopped || answer.outcome == Outcome::unknown) answer = std::move(again);
  });
  if (stopped && answer.outcome == Outcome::unknown) return no_answer(*stopped, call);
  call.record_stop(answer, stopped);
  if (analyst.assumed() && answer.outcome != Outcome::unknown) {
    answer.method = Method::assumed;
    answer.reason =
        call.say(answer.reason.empty() ? *analyst.assumed()
                                       : msg("{} {}", answer.reason, *analyst.assumed()));
  }
  return answer;
}

}  // namespace lastmove::api
