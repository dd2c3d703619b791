// What the fuzz targets share. A target takes any bytes, and aborts if a property fails. Whatever
// it does not catch is a failure too, so only InputError may leave the library.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lastmove/lastmove.hpp"

namespace lastmove::fuzz {

// One for each file of targets/, and each folder of corpus/.
void batch(const std::string& bytes);
void certificate(const std::string& bytes);
void checkpoint(const std::string& bytes);
void code(const std::string& bytes);
void formats(const std::string& bytes);
void formula(const std::string& bytes);
void graph(const std::string& bytes);
void notation(const std::string& bytes);
void rules(const std::string& bytes);
void search(const std::string& bytes);
void survey(const std::string& bytes);
void trail(const std::string& bytes);

void require(bool holds, std::string_view property, std::string_view subject = "");

/// They count work rather than time, so that a failure can be repeated.
Limits small_limits();
/// With those limits, few moves and no files.
Options small_options();

/// An error must be text that is safe to print.
void check_error(const InputError& error);

/// Nothing if the input is refused.
template <class Work>
auto unless_refused(const Work& work) -> std::optional<decltype(work())> {
  try {
    return work();
  } catch (const InputError& error) {
    check_error(error);
    return std::nullopt;
  }
}

void require_agreement(Outcome one, Outcome other, std::string_view property,
                       std::string_view subject);

/// Solves a position, and checks the answer against search and against the positions that it
/// prints. Nothing if the position is refused.
std::optional<Answer> check_position(const std::string& text, Options options);

/// A file in memory, which even a crash does not leave behind.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view bytes);
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  std::string path() const;
  std::string bytes() const;

 private:
  int descriptor_;
};

/// The bytes of a binary format, whose checksums can be made right.
struct StoredFile {
  /// Past the end, bytes count as 0.
  std::uint32_t number(std::size_t at, std::size_t width) const;
  /// Writes the checksum of the bytes from `begin` to `end` at `place`.
  void seal(std::size_t begin, std::size_t end, std::size_t place);

  std::string bytes;
};

std::string read_bytes(const std::string& path);

}  // namespace lastmove::fuzz
