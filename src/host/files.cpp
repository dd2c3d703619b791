#include "host/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lastmove::host {

Descriptor::Descriptor(int number) : number_(number) {
  if (number > STDERR_FILENO) {
    fcntl(number, F_SETFD, FD_CLOEXEC);
  } else if (number >= 0) {
    number_ = fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(number);
  }
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void require(bool succeeded, const Message& work) {
  if (!succeeded) throw SystemError(work, errno);
}

bool may_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd ready{descriptor, event};
  poll(&ready, 1, -1);
  return true;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && !may_retry(descriptor, POLLOUT)) return false;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error)
    throw SystemError(msg("cannot make the folder '{}'", printable(path, 200)), error.value());
}

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

InputFile::InputFile(std::string path, std::function<void()> before_read)
    : path_(std::move(path)),
      before_read_(std::move(before_read)),
      file_(path_ == "-" ? dup(STDIN_FILENO) : open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (!file_) refuse();
}

void InputFile::refuse() const {
  const int number = errno;
  throw BadInput(SystemError(msg("cannot read '{}'", printable(path_, 200)), number)
                     .why()
                     .due_to(Cause::file));
}

InputFile::int_type InputFile::underflow() {
  if (before_read_) before_read_();
  ssize_t count = 0;
  while ((count = read(file_.get(), buffer_.data(), buffer_.size())) < 0) {
    if (!may_retry(file_.get(), POLLIN)) refuse();
  }
  setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
  return count == 0 ? traits_type::eof() : traits_type::to_int_type(buffer_[0]);
}

namespace {

std::string quoted_path(const std::string& path) { return "'" + printable(path, 200) + "'"; }

[[noreturn]] void fail_to_write(const std::string& path, int cause = errno) {
  throw SystemError(msg("cannot write {}", quoted_path(path)), cause);
}

// A new name is on the disk only once its folder is. Some file systems cannot promise that.
void sync_folder_of(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path() / ".";
  fsync(Descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)).get());
}

// So that a link stays a link, even one to a file that is not there yet.
std::string end_of_links(const std::string& path) {
  constexpr int most_links = 40;
  std::filesystem::path end = path;
  for (int links = 0; links <= most_links; ++links) {
    std::error_code is_no_link;
    const std::filesystem::path next = std::filesystem::read_symlink(end, is_no_link);
    if (is_no_link) return end;
    end = end.parent_path() / next;
  }
  fail_to_write(path, ELOOP);
}

// A new file beside the target, which is removed unless it takes the target's place.
class TemporaryFile {
 public:
  explicit TemporaryFile(const std::string& path) : path_(path), target_(end_of_links(path)) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(target_, ignored);
    if (is_directory(status)) fail_to_write(path, EISDIR);
    // A run that was killed may have left its draft.
    for (int number = 1; !file_; ++number) {
      draft_ = target_ + "." + std::to_string(number) + ".part";
      file_ = Descriptor(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
      if (!file_ && errno != EEXIST) fail_to_write(path);
    }
    if (std::filesystem::exists(status))
      std::filesystem::permissions(draft_, status.permissions(), ignored);
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    if (!is_published_) unlink(draft_.c_str());
  }

  // Locked before it has the name, so that no other run can come between.
  Descriptor locked_for_appending() const {
    Descriptor file(open(draft_.c_str(), O_RDWR | O_APPEND | O_CLOEXEC));
    if (!file) fail_to_write(path_);
    flock(file.get(), LOCK_EX | LOCK_NB);
    return file;
  }

  void publish(std::string_view bytes) {
    is_published_ = write_all(file_.get(), bytes) && fsync(file_.get()) == 0 &&
                    rename(draft_.c_str(), target_.c_str()) == 0;
    if (!is_published_) fail_to_write(path_);
    sync_folder_of(target_);
  }

 private:
  const std::string& path_;
  std::string target_;
  std::string draft_;
  Descriptor file_;
  bool is_published_ = false;
};

// Which standard stream writes to the file, as for /dev/stdout. Replacing it would lose the rest of
// that output.
std::optional<int> standard_stream_to(const std::string& path) {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat named {};
    struct stat open {};
    if (stat(path.c_str(), &named) == 0 && fstat(stream, &open) == 0 &&
        named.st_dev == open.st_dev && named.st_ino == open.st_ino)
      return stream;
  }
  return std::nullopt;
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return standard_stream_to(path) || std::filesystem::is_other(path, ignored);
}

}  // namespace

void replace_file(const std::string& path, std::string_view bytes) {
  if (!is_stream(path)) return TemporaryFile(path).publish(bytes);
  const auto standard = standard_stream_to(path);
  const Descriptor stream(standard ? dup(*standard) : open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (!stream || !write_all(stream.get(), bytes)) fail_to_write(path);
}

void require_writable(const std::string& path) {
  if (!is_stream(path)) const TemporaryFile trial(path);
}

Journal::Journal(std::string path)
    : path_(std::move(path)),
      file_(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (!file_) fail_to_write(path_);
  // Some network file systems have no locks, and that is no reason to stop.
  if (flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw BadInput(
        msg("{} is in use by another run: give each run its own file", name()).due_to(Cause::file));
  struct stat status {};
  if (fstat(file_.get(), &status) != 0 || !S_ISREG(status.st_mode))
    throw BadInput(msg("{} is not an ordinary file, so it could not be read back", name())
                       .due_to(Cause::file));
  if (standard_stream_to(path_))
    throw BadInput(
        msg("{} also gets what is printed, which would spoil it: name another file", name())
            .due_to(Cause::file));
  size_ = static_cast<std::uint64_t>(status.st_size);
  if (size_ == 0) sync_folder_of(path_);
}

std::string Journal::name() const { return quoted_path(path_); }

std::string Journal::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(
      static_cast<std::size_t>(std::min<std::uint64_t>(count, size_ - std::min(offset, size_))),
      '\0');
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t got =
        pread(file_.get(), &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (const int cause = got == 0 ? EIO : errno; got <= 0 && cause != EINTR)
      throw SystemError(msg("cannot read '{}'", printable(path_, 200)), cause);
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return bytes;
}

void Journal::append(std::string_view bytes) {
  if (!write_all(file_.get(), bytes)) {
    const int cause = errno;
    cut(size_);
    fail_to_write(path_, cause);
  }
  size_ += bytes.size();
}

void Journal::replace(FunctionRef<void()> fill) {
  TemporaryFile draft(path_);
  Descriptor old_file = std::exchange(file_, draft.locked_for_appending());
  const std::uint64_t old_size = std::exchange(size_, 0);
  try {
    fill();
    draft.publish("");
  } catch (...) {
    file_ = std::move(old_file);
    size_ = old_size;
    throw;
  }
}

void Journal::sync() const {
  if (fsync(file_.get()) != 0) fail_to_write(path_);
}

void Journal::cut(std::uint64_t size) {
  if (ftruncate(file_.get(), static_cast<off_t>(size)) != 0) fail_to_write(path_);
  size_ = size;
}

}  // namespace lastmove::host
