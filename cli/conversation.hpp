// A match in the terminal: it draws the boards, asks for moves, and gives help.
#pragma once

#include <cstddef>
#include <optional>

#include "app/play/opponent.hpp"
#include "terminal.hpp"

namespace lastmove::cli {

struct Seating {
  std::optional<std::size_t> computer;  // which player it is; nothing between friends
  play::Level level = play::Level::perfect;
};

/// Goes on until the game is over or the person leaves. With `is_aside` it talks on standard error,
/// and leaves standard output to the result.
void converse(play::Match& match, Seating seating, Console& console, bool is_aside);

}  // namespace lastmove::cli
