#pragma once

#include <map>
#include <memory>
#include <tickweave/gameplay/log/event.hpp>
#include <vector>

// A game's log is encoded as it grows, into pages that never change once they are full. So a save shares the pages
// instead of encoding the history, and a hash reads one running sum.

namespace tickweave::detail {

struct SavedEntry {
  EntryId id = 0;
  Duration time{};
  std::string_view event;
};

/// The full pages that an archive has met so far, so that each is written once.
struct SharedPages {
  std::map<const Bytes*, std::uint32_t> numbers;  // In saving.
  std::vector<std::shared_ptr<Bytes>> pages;      // In loading.
};

/// The encoded entries of one event type, oldest first. Copies share their full pages.
///
///     full_:  [ aged out | entries ] [ entries ] ...      open_:  [ entries
///             ^ skip_ ---^
///
/// Invariant: a page holds whole entries, and the first page has one that has not aged out. While there is no full
/// page, skip_ counts into open_.
class SavedEntries {
public:
  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// The sum of the entries' hashes. It depends on nothing but the entries.
  [[nodiscard]] std::uint64_t digest() const { return digest_; }

  /// Calls `visit` with each entry whose id is `first` or higher.
  void each_from(EntryId first, const std::function<void(const SavedEntry&)>& visit) const;

  /// Zero if there are none.
  [[nodiscard]] EntryId last_id() const { return empty() ? 0 : last_id_; }

  // For reckoning the memory of many copies.
  [[nodiscard]] const std::vector<std::shared_ptr<Bytes>>& shared_pages() const { return full_; }
  [[nodiscard]] std::size_t own_bytes() const { return open_.size() + (full_.size() * 16); }

  void sync(Archive& archive);

  /// For many copies in one archive. The pages are as they are in memory, so it is only for a process on this machine.
  void sync_sharing(Archive& archive, SharedPages& shared);

private:
  friend class EntryPages;

  void add(const SavedEntry& entry);
  [[nodiscard]] std::string_view page(std::size_t number) const;

  std::vector<std::shared_ptr<Bytes>> full_;
  Bytes open_;
  std::size_t skip_ = 0;
  std::size_t count_ = 0;
  std::uint64_t digest_ = 0;
  EntryId last_id_ = 0;
};

/// The entries of a running game. It uses pages again, unless a save may still be reading them on another thread.
class EntryPages {
public:
  EntryPages() = default;
  explicit EntryPages(SavedEntries loaded) : entries_(std::move(loaded)), shared_pages_(entries_.full_.size()) {}

  void add(const SavedEntry& entry);

  /// Drops the entries that are older than `time`, and whose id is below `first_undelivered`.
  void forget_before(Duration time, EntryId first_undelivered);

  [[nodiscard]] const SavedEntries& entries() const { return entries_; }
  [[nodiscard]] SavedEntries share();

private:
  void drop_first_page();

  SavedEntries entries_;
  std::size_t shared_pages_ = 0;  // So many at the front have been in a save.
  std::vector<std::shared_ptr<Bytes>> spare_;
};

/// The history of a log, by event name.
struct SavedHistory {
  struct Section {
    std::string name;
    SavedEntries entries;
    void sync(auto& archive) { archive(name, entries); }
  };

  /// What one section adds to digest().
  [[nodiscard]] static std::uint64_t digest_of(std::string_view name, const SavedEntries& entries);
  [[nodiscard]] std::uint64_t digest() const;

  std::vector<Section> sections;  // Sorted by name, none empty.
  void sync(auto& archive) { archive(sections); }
};

}  // namespace tickweave::detail
