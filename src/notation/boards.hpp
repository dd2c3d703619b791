// A board, by its size or as a picture.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/term_reader.hpp"

namespace lastmove::notation {

struct BoardSize {
  Integer rows;
  Integer columns;
};

/// Reads `RxC`, if that comes next.
std::optional<BoardSize> read_board_size(TermReader& reader);

/// Reads rows of these characters, of one length and between slashes, if they come next.
std::vector<std::string> read_picture(TermReader& reader, std::string_view cells);

}  // namespace lastmove::notation
