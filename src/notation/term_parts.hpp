// A term's items, written out as numbers within the limits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/term_reader.hpp"

namespace lastmove::notation {

/// "1 number" or "2 numbers".
Message count_of_numbers(std::size_t count);

/// At least one.
std::vector<Integer> read_heaps(TermReader& reader);

/// Exactly this many.
std::vector<Integer> read_heaps(TermReader& reader, std::size_t count);

/// Any count of 64-bit numbers, which may be negative.
std::vector<std::int64_t> read_signed_items(TermReader& reader);

/// The same as a value, after a colon or a key.
std::vector<std::int64_t> read_signed_list(TermReader& reader);

// A board, by its size or as a picture.

struct BoardSize {
  Integer rows;
  Integer columns;
};

/// Reads `RxC`, if that comes next.
std::optional<BoardSize> read_board_size(TermReader& reader);

/// Reads rows of these characters, of one length and between slashes or bars, if they come next.
std::vector<std::string> read_picture(TermReader& reader, std::string_view cells);

// A file that a position names.

/// A fault inside such a file. Its line and column are the file's.
class FileError : public BadInput {
 public:
  using BadInput::BadInput;
};

/// The name that follows the game.
TypedName read_file_name(TermReader& reader);

/// Opens the file for `read`, and names it in the errors of that.
void read_file(const TypedName& path, const Reading& reading,
               FunctionRef<void(std::istream&)> read);

}  // namespace lastmove::notation
