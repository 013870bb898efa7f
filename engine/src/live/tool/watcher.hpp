#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace tickweave::live {

struct Changes {
  [[nodiscard]] bool any() const { return source || !content.empty(); }

  std::optional<std::filesystem::file_time_type> source;  ///< When the earliest source file was saved.
  std::set<std::filesystem::path> content;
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

  // These tell it of a reload for some content, so that it can stop watching a file that the game itself writes.
  void begin_reload(std::set<std::filesystem::path> content) {
    reloaded_for_ = std::move(content);
    reloaded_at_.reset();
  }
  void end_reload() { reloaded_at_ = RealClock::now(); }

private:
  using RealClock = std::chrono::steady_clock;
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  using Files = std::map<std::filesystem::path, Stamp>;

  [[nodiscard]] Files scan() const;
  [[nodiscard]] bool is_the_games_own(const std::filesystem::path& file);

  std::vector<std::filesystem::path> folders_;
  Files told_;
  Files seen_;
  RealClock::time_point next_scan_;
  std::set<std::filesystem::path> reloaded_for_;
  std::optional<RealClock::time_point> reloaded_at_;
  std::map<std::filesystem::path, int> repeats_;
};

/// Removes the object files under `build` that were written since `time`. A compiler that was at work then may have
/// read the file from before that save, and Ninja 1.11 would take its output for up to date.
void remove_objects_since(const std::filesystem::path& build, std::filesystem::file_time_type time);

}  // namespace tickweave::live
