#include "commands/console.hpp"

#include "host/files.hpp"

namespace lastmove::commands {

void Console::read(const std::string& path, FunctionRef<void(std::istream&)> reader) {
  // Whoever feeds a pipe may be waiting for the answers so far.
  reader(host::InputFile(path, [this] { flush(); }).stream());
}

void Console::write_through(std::string_view text) {
  write(std::exchange(buffer_, {}));
  write(text);
  buffer_.reserve(2 * buffer_size);
}

}  // namespace lastmove::commands
