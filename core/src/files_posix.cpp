#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <tickweave/core/files.hpp>

namespace tickweave {
namespace {

namespace fs = std::filesystem;

class Descriptor {
public:
  explicit Descriptor(int value) : value_(value) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (value_ >= 0) ::close(value_);
  }

  [[nodiscard]] int get() const { return value_; }

private:
  int value_;
};

tl::unexpected<Error> system_failure(const fs::path& path) {
  const std::error_code code{errno, std::generic_category()};
  return fail(path.string(), Error{code.message(), code});
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

enum class Excess : std::uint8_t { refuse, ignore };

Result<std::string> read_up_to(const fs::path& path, std::size_t limit, Excess excess) {
  // Without O_NONBLOCK, opening a named pipe would hang.
  const Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
  struct stat status{};
  if (file.get() < 0 || ::fstat(file.get(), &status) != 0) return system_failure(path);
  if (!S_ISREG(status.st_mode))
    return fail(path.string() + (S_ISDIR(status.st_mode) ? ": is a folder" : ": is not a regular file"));
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size > limit && excess == Excess::refuse) {
    return fail(path.string() + ": is larger than the limit of " + std::to_string(limit >> 20U) + " MiB");
  }
  std::string contents(std::min(size, limit), '\0');
  for (std::size_t filled = 0; filled < contents.size();) {
    const ssize_t got = ::read(file.get(), contents.data() + filled, contents.size() - filled);
    if (got < 0 && errno != EINTR) return system_failure(path);
    if (got == 0) contents.resize(filled);
    if (got > 0) filled += static_cast<std::size_t>(got);
  }
  return contents;
}

// Whether `descriptor` is still the file at `path`.
bool is_at(int descriptor, const fs::path& path) {
  struct stat opened{};
  struct stat named{};
  return ::fstat(descriptor, &opened) == 0 && ::lstat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

struct flock whole_file(short lock) {
  struct flock whole{};
  whole.l_type = lock;
  whole.l_whence = SEEK_SET;
  return whole;
}

// An AppendFile holds a record lock for as long as it lives. That is apart from the flock() of write_file().
bool is_appended_to(int descriptor) {
  struct flock whole = whole_file(F_RDLCK);
  return descriptor >= 0 && ::fcntl(descriptor, F_OFD_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

tl::unexpected<Error> in_use(const fs::path& path) {
  return fail(path.string(),
              Error{"is already being written", std::make_error_code(std::errc::device_or_resource_busy)});
}

// A pipe could block for ever. A read-only file is refused even to root, and though renaming over it would work.
Result<> check_writable(const fs::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return {};
  if (S_ISFIFO(status.st_mode)) return fail(path.string() + ": is a pipe, not a file");
  if (S_ISREG(status.st_mode) &&
      ((status.st_mode & 0222U) == 0 || (::access(path.c_str(), W_OK) != 0 && errno == EACCES)))
    return fail(path.string(), Error{"is read-only", std::make_error_code(std::errc::permission_denied)});
  return {};
}

// Where a chain of symbolic links ends, whether or not a file is there.
Result<fs::path> follow_links(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path target = path;
  for (int link = 0; link < most_links; ++link) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(target, not_a_link);
    if (not_a_link) return target;
    target = target.parent_path() / next;
  }
  errno = ELOOP;
  return system_failure(path);
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::size_t limit) {
  return read_up_to(path, limit, Excess::refuse);
}

Result<std::string> read_file_start(const fs::path& path, std::size_t count) {
  return read_up_to(path, count, Excess::ignore);
}

Result<> write_file(const fs::path& path, std::string_view contents) {
  if (Result<> writable = check_writable(path); !writable) return writable;
  struct stat earlier{};
  const bool exists = ::stat(path.c_str(), &earlier) == 0;
  if (exists && !S_ISREG(earlier.st_mode)) {
    // A device must not be replaced by a file.
    const Descriptor device{::open(path.c_str(), O_WRONLY | O_CLOEXEC)};
    if (device.get() < 0 || !write_all(device.get(), contents)) return system_failure(path);
    return {};
  }

  const Result<fs::path> followed = follow_links(path);
  if (!followed) return fail(followed.error());
  const fs::path& target = *followed;
  // The name is fixed, so that the next write reuses what a crash left. The lock keeps two writers apart.
  const fs::path temporary = target.string() + ".writing";
  for (;;) {
    const Descriptor file{::open(temporary.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666)};
    if (file.get() < 0) return system_failure(path);
    if (::flock(file.get(), LOCK_EX) != 0 && errno == EINTR) continue;
    if (!is_at(file.get(), temporary)) continue;
    if (const Descriptor old{::open(target.c_str(), O_RDONLY | O_CLOEXEC)}; is_appended_to(old.get())) {
      ::unlink(temporary.c_str());
      return in_use(path);
    }
    if (exists) ::fchmod(file.get(), (earlier.st_mode & 0777U) | S_IWUSR);
    if (::ftruncate(file.get(), 0) == 0 && write_all(file.get(), contents) && ::fsync(file.get()) == 0 &&
        ::rename(temporary.c_str(), target.c_str()) == 0) {
      break;
    }
    auto failure = system_failure(path);
    ::unlink(temporary.c_str());
    return failure;
  }
  const Descriptor folder{::open(target.has_parent_path() ? target.parent_path().c_str() : ".", O_RDONLY | O_CLOEXEC)};
  if (folder.get() >= 0) ::fsync(folder.get());
  return {};
}

AppendFile::AppendFile(fs::path path, int descriptor) : path_(std::move(path)), descriptor_(descriptor) {}

AppendFile::AppendFile(AppendFile&& other) noexcept
    : AppendFile(std::move(other.path_), std::exchange(other.descriptor_, -1)) {}

AppendFile& AppendFile::operator=(AppendFile other) noexcept {
  std::swap(path_, other.path_);
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

AppendFile::~AppendFile() { const Descriptor closed{descriptor_}; }

Result<AppendFile> AppendFile::create(const fs::path& path) {
  if (const Result<> writable = check_writable(path); !writable) return fail(writable.error());
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) return system_failure(path);
  AppendFile file{path, descriptor};
  struct stat status{};
  if (::fstat(descriptor, &status) != 0) return system_failure(path);
  if (!S_ISREG(status.st_mode)) return file;

  struct flock whole = whole_file(F_WRLCK);
  if (::fcntl(descriptor, F_OFD_SETLK, &whole) != 0 && (errno == EAGAIN || errno == EACCES)) return in_use(path);
  if (::ftruncate(descriptor, 0) != 0) return system_failure(path);
  return file;
}

Result<> AppendFile::append(std::string_view bytes) {
  if (!write_all(descriptor_, bytes)) return system_failure(path_);
  return {};
}

Result<fs::path> program_folder() {
  std::error_code code;
  const fs::path program = fs::read_symlink("/proc/self/exe", code);
  if (code) return fail("the program's own folder cannot be found", Error{code.message(), code});
  return program.parent_path();
}

Result<fs::path> user_data_folder(std::string_view game) {
  const auto folder_in = [](const char* variable) {
    const char* const value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe)
    return value != nullptr && fs::path{value}.is_absolute() ? fs::path{value} : fs::path{};
  };
#ifdef __APPLE__
  constexpr std::string_view under_home = "Library/Application Support";
#else
  constexpr std::string_view under_home = ".local/share";
#endif
  if (const fs::path data = folder_in("XDG_DATA_HOME"); !data.empty()) return data / game;
  if (const fs::path home = folder_in("HOME"); !home.empty()) return home / under_home / game;
  return fail("there is no folder for user data: neither XDG_DATA_HOME nor HOME is set");
}

}  // namespace tickweave
