#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <tickweave/core/result.hpp>

// Errors from here begin with the path.

namespace tickweave {

/// No loader reads a larger file.
inline constexpr std::size_t max_file_size = std::size_t{1} << 30U;

/// Reads a regular file, whole. One that is larger than `limit` bytes is refused unread.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit = max_file_size);

/// Reads the first `count` bytes of a regular file, or all that it has.
[[nodiscard]] Result<std::string> read_file_start(const std::filesystem::path& path, std::size_t count);

/// Writes a temporary file beside `path`, syncs it to disk and renames it. Whatever goes wrong, a crash included,
/// `path` holds either its earlier contents or the new ones. A symbolic link is followed, even to a file
/// that is not there yet. A read-only file, a pipe, and a file that an AppendFile has open are refused.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, std::string_view contents);

/// A file that grows piece by piece. What was appended survives a crash of the program.
class AppendFile {
public:
  /// Creates the file, or empties it. One that another AppendFile has open, in any process, is refused and left whole.
  [[nodiscard]] static Result<AppendFile> create(const std::filesystem::path& path);

  AppendFile(AppendFile&& other) noexcept;
  AppendFile& operator=(AppendFile other) noexcept;
  ~AppendFile();

  [[nodiscard]] Result<> append(std::string_view bytes);

private:
  AppendFile(std::filesystem::path path, int descriptor);

  std::filesystem::path path_;
  int descriptor_;
};

/// The folder that holds the running program, for finding the files that ship beside it.
[[nodiscard]] Result<std::filesystem::path> program_folder();

/// Where `game` keeps a user's data: under $XDG_DATA_HOME, ~/.local/share, or ~/Library/Application Support on macOS.
/// It is not created.
[[nodiscard]] Result<std::filesystem::path> user_data_folder(std::string_view game);

}  // namespace tickweave
