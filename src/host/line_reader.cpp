#include "host/line_reader.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "lastmove/basics.hpp"

namespace lastmove::host {
namespace {

constexpr std::streamsize piece_bytes = 1 << 16;

// The first byte from `at` on that is a control character or not ASCII, tried eight at a time.
std::size_t find_unusual(std::string_view text, std::size_t at) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  if constexpr (std::endian::native == std::endian::little) {
    for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
      std::memcpy(&word, &text[at], sizeof word);
      const std::uint64_t unusual = ((word - ones * ' ') | word) & ones * 0x80;
      if (unusual != 0) return at + static_cast<std::size_t>(std::countr_zero(unusual)) / 8;
    }
  }
  while (at < text.size() && static_cast<signed char>(text[at]) >= ' ') ++at;
  return at;
}

void refuse_if_packed(std::string_view start) {
  if (start.starts_with("PK\x03\x04") || start.starts_with("\xD0\xCF\x11\xE0")) {
    throw BadInput(msg("this is a workbook or an archive, not text: save it as CSV or plain text")
                       .due_to(Cause::file),
                   1);
  }
  if (start.starts_with("\x1F\x8B"))
    throw BadInput(msg("this file is compressed: unpack it first").due_to(Cause::file), 1);
}

void refuse_if_too_long(std::size_t bytes, std::size_t line) {
  if (bytes > limits::line_bytes)
    throw BadInput(msg("a line may hold at most {} bytes", limits::line_bytes).due_to(Cause::limit),
                   line);
}

// Files that were joined have a byte-order mark on later lines too, and DOS ends a file with
// Ctrl-Z.
std::string_view without_marks(std::string_view line) {
  constexpr std::string_view mark = "\uFEFF";
  while (line.starts_with(mark)) line.remove_prefix(mark.size());
  while (line.ends_with('\x1A')) line.remove_suffix(1);
  return line;
}

}  // namespace

void require_utf8(std::string_view text, std::size_t line) {
  if (is_utf8(text)) return;
  throw BadInput(msg("this line is not in UTF-8: save the file so, or name its encoding, as in "
                     "--encoding GBK or --encoding CP1252")
                     .due_to(Cause::file),
                 line);
}

void wait_for(std::istream& input) {
  if (!input.fail()) input.rdbuf()->sgetc();
}

void reserve_long_text(std::string& text, std::size_t size, std::size_t most) {
  most = std::min(most, limits::line_bytes);
  if (size > 64 * piece_bytes && text.capacity() < most) text.reserve(most + 4 * piece_bytes);
}

LineReader::LineReader(std::istream& input, Budget& budget, std::string_view encoding)
    : source_(*input.rdbuf()), budget_(budget), memory_(budget, 0), encoding_(encoding) {
  if (input.fail()) throw BadInput(msg("the input cannot be read").due_to(Cause::file));
}

bool LineReader::read_some(std::string& bytes) {
  ended_ = ended_ || source_.sgetc() == std::char_traits<char>::eof();
  if (ended_) return false;
  const std::streamsize ready = std::clamp<std::streamsize>(source_.in_avail(), 1, piece_bytes);
  budget_.spend(static_cast<std::size_t>(ready) / 8);
  const std::size_t held = bytes.size();
  bytes.resize(held + static_cast<std::size_t>(ready));
  bytes.resize(held + static_cast<std::size_t>(source_.sgetn(&bytes[held], ready)));
  return true;
}

void LineReader::start() {
  started_ = true;
  std::string bytes;
  while (bytes.size() < 4 && bytes.find_first_of("\r\n") == std::string::npos) {
    if (!read_some(bytes)) break;
  }
  refuse_if_packed(bytes);
  if (const std::string_view marked = marked_encoding(bytes); !marked.empty()) encoding_ = marked;
  if (encoding_.empty() || lower_case(encoding_) == "utf-8") {
    text_ = std::move(bytes);
  } else {
    is_decodable_ = decoder_.emplace(encoding_).decode(bytes, text_);
  }
}

bool LineReader::fill() {
  text_.erase(0, begin_);
  begin_ = 0;
  refuse_if_too_long(dropped_ + text_.size(), dropped_ > 0 ? number_ : number_ + 1);
  if (dropped_ == 0) make_room();
  if (!decoder_) return read_some(text_);
  if (!is_decodable_) {
    throw BadInput(msg("this line is not in {}: name another encoding", printable(encoding_))
                       .due_to(Cause::file),
                   number_ + 1);
  }
  if (std::string bytes; read_some(bytes)) {
    is_decodable_ = decoder_->decode(bytes, text_);
    return true;
  }
  if (decoder_->is_inside_a_character()) {
    throw BadInput(msg("the file is cut off in the middle of a character").due_to(Cause::file),
                   number_ + 1);
  }
  return false;
}

void LineReader::make_room() {
  if (text_.size() <= memory_.bytes()) return;
  try {
    memory_.grow(text_.size() - memory_.bytes());
  } catch (const OutOfReach&) {
    dropped_ = 1;
    ++number_;
    throw;
  }
  reserve_long_text(text_, text_.size(), text_.size() + budget_.memory_left());
}

std::optional<std::string_view> LineReader::next() {
  if (!started_) start();
  bool is_ascii = true;
  if (dropped_ > 0) {
    next_raw(is_ascii);
    dropped_ = 0;
  }
  const auto line = next_raw(is_ascii);
  if (!line) return std::nullopt;
  refuse_if_too_long(line->size(), ++number_);
  return is_ascii ? *line : without_marks(*line);
}

std::optional<std::string_view> LineReader::next_raw(bool& is_ascii) {
  std::size_t length = 0;
  for (;;) {
    length = find_unusual(text_, begin_ + length) - begin_;
    if (begin_ + length == text_.size()) {
      if (dropped_ > 0) {  // one byte stays, to stand for the line
        dropped_ += length - 1;
        begin_ += std::exchange(length, 1) - 1;
      }
      if (fill()) continue;
      if (length == 0) return std::nullopt;
      break;
    }
    const char byte = text_[begin_ + length];
    if (byte == '\n' && length == 0 && after_return_) {
      after_return_ = false;
      ++begin_;
      continue;
    }
    if (byte == '\n' || byte == '\r') {
      after_return_ = byte == '\r';
      break;
    }
    if (byte == 0)
      throw BadInput(
          msg("this is not text: it holds a zero byte. If it is UTF-16, add --encoding UTF-16LE")
              .due_to(Cause::file),
          number_ + 1);
    is_ascii = is_ascii && byte == '\t';
    ++length;
  }
  const std::string_view line(&text_[begin_], length);
  begin_ = std::min(begin_ + length + 1, text_.size());
  return line;
}

}  // namespace lastmove::host
