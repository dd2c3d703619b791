#include "api/call.hpp"
#include "games/catalogue.hpp"
#include "notation/content_lines.hpp"

namespace lastmove {

std::string read_position(std::istream& input, const Options& options) {
  Notes notes(options.note);
  notation::ContentLines lines(input, notes);
  const auto is_position = [](std::string_view line) {
    return notation::starts_a_position(notation::Scanner(line), catalogue());
  };
  std::string text;
  for (std::size_t number = 1; const auto line = lines.next(is_position); number = lines.number()) {
    text.append(lines.number() - number, '\n');  // so that errors name the right line
    text += *line;
  }
  if (text.empty()) throw InputError("the input holds no position: give one, such as 'nim 3 4 5'");
  return text;
}

}  // namespace lastmove
