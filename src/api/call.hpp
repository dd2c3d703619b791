// What the calls of the public interface have in common.
#pragma once

#include <new>
#include <optional>
#include <string>

#include "api/reader.hpp"
#include "lastmove/lastmove.hpp"

namespace lastmove::api {

/// Runs the work, and returns why it stopped if it ran out of time or memory.
template <class Work>
std::optional<std::string> attempt(const Work& work) {
  try {
    work();
    return std::nullopt;
  } catch (const OutOfReach& stop) {
    return stop.what();
  } catch (const std::bad_alloc&) {
    return "the machine's memory ran out";
  }
}

/// The rules of a game on single heaps, such as `0.6`. They may begin with `misere` if `play` is
/// that. A file of rules may run past the limits as it loads.
RulesPtr read_heap_rules(std::string_view text, Play play, Reader reader, const Limits& limits);

/// What an answer holds beside the outcome.
enum class Listing { nothing, winning_moves, legal_moves };

/// Reads a position and solves it, within one budget.
Answer answer(const notation::Scanner& text, Listing listing, const Options& options, Cache& cache,
              Reader& reader);

}  // namespace lastmove::api
