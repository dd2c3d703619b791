// Turns bytes into UTF-8, with iconv.
#pragma once

#include <string>
#include <string_view>

namespace lastmove::host {

/// What the byte-order mark at the start of a file names, or nothing if there is none.
std::string_view marked_encoding(std::string_view start);

/// For a stream, piece by piece.
class Decoder {
 public:
  /// Throws InputError if there is no such encoding.
  explicit Decoder(std::string_view encoding);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder();

  /// Appends to `text`. Returns false if it had to stop at bytes that are no character.
  bool decode(std::string_view bytes, std::string& text);
  bool is_inside_a_character() const { return !pending_.empty(); }

 private:
  void* converter_;
  std::string pending_;
};

}  // namespace lastmove::host
