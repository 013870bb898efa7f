#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <vector>

namespace tickweave::live {

struct Changes {
  [[nodiscard]] bool any() const { return source || content; }

  std::optional<std::filesystem::file_time_type> source;  ///< When the earliest source file was saved.
  bool content = false;
};

/// Notices source and content files that are saved, added or removed. It leaves out hidden files and folders, build
/// trees, and links to folders.
class Watcher {
public:
  explicit Watcher(std::vector<std::filesystem::path> folders)
      : folders_(std::move(folders)), told_(scan()), seen_(told_) {}

  /// Adds what has changed and then stayed as it is for a moment, since an editor saves in several steps.
  /// It looks only so often that looking takes a small part of the time.
  void poll(Changes& changes);

private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  using Files = std::map<std::filesystem::path, Stamp>;

  [[nodiscard]] Files scan() const;

  std::vector<std::filesystem::path> folders_;
  Files told_;
  Files seen_;
  std::chrono::steady_clock::time_point next_scan_;
};

/// Removes the object files under `build` that were written since `time`. A compiler that was at work then may have
/// read the file from before that save, and Ninja 1.11 would take its output for up to date.
void remove_objects_since(const std::filesystem::path& build, std::filesystem::file_time_type time);

}  // namespace tickweave::live
