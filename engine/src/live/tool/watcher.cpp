#include "live/tool/watcher.hpp"

#include <algorithm>
#include <ranges>
#include <tickweave/core/result.hpp>

namespace tickweave::live {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

bool has_extension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
  std::string extension = file.extension().string();
  for (char& letter : extension)
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return std::ranges::contains(extensions, extension);
}

bool is_source(const fs::path& file) {
  return file.filename() == "CMakeLists.txt" || has_extension(file, {".cpp", ".cc", ".cxx", ".c", ".hpp", ".hh", ".hxx",
                                                                     ".h", ".ipp", ".inl", ".inc", ".cmake"});
}

// Not every file, or a game that writes a log or a save beside its source would reload for ever.
bool is_content(const fs::path& file) {
  return has_extension(file, {".png", ".json", ".xml", ".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj", ".wav", ".ogg",
                              ".flac", ".ttf", ".otf", ".txt", ".csv"});
}

/// Calls `visit` with each entry under `folder`, and goes into the folders for which that gives true.
/// Files come and go meanwhile, and that is no error.
template <class Visit>
void walk(const fs::path& folder, const Visit& visit) {
  std::error_code gone;
  for (fs::directory_iterator entry{folder, gone}; entry != fs::directory_iterator{}; entry.increment(gone)) {
    if (visit(*entry) && entry->is_directory(gone) && !entry->is_symlink(gone)) walk(entry->path(), visit);
  }
}

}  // namespace

Watcher::Files Watcher::scan() const {
  Files files;
  std::error_code gone;
  for (const fs::path& folder : folders_) {
    walk(folder, [&](const fs::directory_entry& entry) {
      const fs::path& path = entry.path();
      if (path.filename().string().starts_with('.')) return false;
      if (entry.is_directory(gone)) return !exists(path / "CMakeCache.txt", gone);
      if (is_source(path) || is_content(path)) files[path] = {entry.last_write_time(gone), entry.file_size(gone)};
      return false;
    });
  }
  return files;
}

void Watcher::poll(Changes& changes) {
  const RealClock::time_point began = RealClock::now();
  if (began < next_scan_) return;
  const Files before = std::exchange(seen_, scan());
  next_scan_ = began + std::max<RealClock::duration>(25ms, 20 * (RealClock::now() - began));

  Files differing;
  std::ranges::set_symmetric_difference(told_, seen_, std::inserter(differing, differing.end()));
  for (const fs::path& path : differing | std::views::keys) {
    const auto stamp_in = [&path](const Files& files) {
      return files.contains(path) ? std::optional{files.at(path)} : std::nullopt;
    };
    const std::optional<Stamp> stamp = stamp_in(seen_);
    if (stamp != stamp_in(before)) continue;
    told_.erase(path);
    if (stamp) told_.emplace(path, *stamp);

    const fs::file_time_type saved = stamp ? stamp->first : fs::file_time_type::clock::now();
    if (is_source(path)) changes.source = std::min(saved, changes.source.value_or(saved));
    if (!is_source(path) && !changes.content.contains(path) && !is_the_games_own(path)) changes.content.insert(path);
  }
}

// Such a file changes again as soon as the reload that it caused has begun, time after time.
bool Watcher::is_the_games_own(const fs::path& file) {
  constexpr int most_repeats = 3;
  int& repeats = repeats_[file];
  if (repeats == most_repeats) return true;
  const bool came_back = reloaded_for_.contains(file) && (!reloaded_at_ || RealClock::now() - *reloaded_at_ < 300ms);
  repeats = came_back ? repeats + 1 : 0;
  if (repeats == most_repeats) report({file.string() + " changes with every reload, so it is no longer watched"});
  return repeats == most_repeats;
}

void remove_objects_since(const fs::path& build, fs::file_time_type time) {
  std::error_code gone;
  walk(build, [&](const fs::directory_entry& entry) {
    const bool is_object = has_extension(entry.path(), {".o", ".obj", ".gch", ".pch"});
    if (is_object && entry.last_write_time(gone) >= time) remove(entry.path(), gone);
    return true;
  });
}

}  // namespace tickweave::live
