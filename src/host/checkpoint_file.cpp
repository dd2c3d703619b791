#include "host/checkpoint_file.hpp"

#include <zlib.h>

#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lastmove::host {
namespace {

constexpr std::string_view maker = "lastmove ";

std::string shown_subject(std::string_view subject) {
  return printable(subject.substr(0, subject.find('\0')));
}

}  // namespace

void put_number(std::uint64_t number, std::size_t width, std::string& bytes) {
  for (std::size_t i = 0; i < width; ++i) bytes += static_cast<char>(number >> 8 * i);
}

std::uint64_t number_at(std::string_view bytes, std::size_t offset, std::size_t width) {
  std::uint64_t number = 0;
  while (width-- > 0) number = number << 8 | static_cast<unsigned char>(bytes[offset + width]);
  return number;
}

std::size_t size_at(std::string_view bytes, std::size_t offset) {
  return static_cast<std::uint32_t>(number_at(bytes, offset, 4));
}

std::uint64_t checksum(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string sealed(std::string bytes) {
  put_number(checksum(bytes), 4, bytes);
  return bytes;
}

bool is_sealed(std::string_view bytes) {
  const std::size_t end = bytes.size() - 4;
  return checksum(bytes.substr(0, end)) == number_at(bytes, end, 4);
}

CheckpointFile::CheckpointFile(std::string path, std::string_view kind,
                               std::uint32_t newest_version, std::string subject)
    : Journal(std::move(path)),
      signature_(std::string(maker) + std::string(kind) + '\n'),
      newest_version_(newest_version),
      subject_(std::move(subject)) {}

std::string CheckpointFile::header(std::uint32_t version) const {
  std::string bytes = signature_;
  put_number(version, 4, bytes);
  put_number(subject_.size(), 4, bytes);
  return sealed(bytes + subject_);
}

void CheckpointFile::refuse(const Message& fault) const {
  throw BadInput(msg("{} {}. It is left as it was", name(), fault).due_to(Cause::file));
}

void CheckpointFile::start_again(std::uint32_t version, FunctionRef<void()> append_body) {
  replace([&] {
    append(header(version));
    append_body();
  });
  version_ = version;
}

std::uint64_t CheckpointFile::first_block() {
  constexpr std::size_t longest_subject = 1 << 28;
  const std::string found = read(0, header(1).size());
  for (std::uint32_t version = 1; version <= newest_version_; ++version) {
    if (found != header(version)) continue;
    version_ = version;
    return found.size();
  }
  if (header(1).starts_with(found)) return 0;
  if (!found.starts_with(signature_)) {
    refuse(found.starts_with(maker) && found.find('\n') + 1 == signature_.size()
               ? msg("is a checkpoint of another command")
               : msg("is not a checkpoint of lastmove"));
  }

  const std::size_t subject_at = signature_.size() + 8;
  const std::size_t length = found.size() < subject_at ? 0 : size_at(found, subject_at - 4);
  const bool fits = length <= longest_subject && subject_at + length + 4 <= size();
  const std::string whole = fits ? read(0, subject_at + length + 4) : "";
  if (!fits || !is_sealed(whole)) refuse(msg("is damaged in its header"));
  if (const std::uint64_t version = number_at(whole, signature_.size(), 4);
      version == 0 || version > newest_version_)
    refuse(msg("has format {}, which needs a newer lastmove", version));
  const std::string theirs = shown_subject(std::string_view(whole).substr(subject_at, length));
  refuse(theirs == shown_subject(subject_)
             ? msg("is a checkpoint of {} as it was before its file changed", theirs)
             : msg("is a checkpoint of {}, not of {}", theirs, shown_subject(subject_)));
}

void CheckpointFile::go_on_from(std::uint64_t offset, const Notes& notes) {
  if (offset < size()) {
    notes.say(msg("{} was cut off, so its unfinished end is dropped", name()));
    cut(offset);
  }
  if (offset == 0) append(header(version_));
}

}  // namespace lastmove::host
