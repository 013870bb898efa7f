#pragma once

// A behaviour's journal holds the results of its current pass, in order, and the step under way. A child writes into
// its parent's, after a mark, and all that is replaced by its result when it ends. Each branch of a race or an `all`
// has a journal of its own. A save lists the whole tree from the top down, which is the order in which a load runs it:
//
//     random time | delay | in child | read Vec2 | in race | in branch | in during | in branch | in event killed
//
// While a game runs, plain values lie in the journal as they do in memory. They are encoded only by a save.

#include <cstring>
#include <span>
#include <tickweave/coro/detail/pool.hpp>
#include <tickweave/gameplay/script/detail/entry_label.hpp>

namespace tickweave {
struct HeldInput;
}

namespace tickweave::detail {

struct EntryType {
  Label label;
  std::size_t size;                                        // Of its value.
  void (*save)(Archive& archive, const std::byte* value);  // Null if the value is a size, and that many encoded bytes.
};

template <class T>
inline constexpr bool is_kept_plain = std::is_trivially_copyable_v<T> && sizeof(T) <= 64;

template <Deed What, class T, Progress How = Progress::done>
inline constexpr EntryType entry_type = [] {
  if constexpr (std::is_void_v<T> || How == Progress::under_way) {
    return EntryType{label<What, T, How>, 0,
                     [](Archive& archive, const std::byte*) { Values::wire_of(archive).nothing(); }};
  } else if constexpr (is_kept_plain<T>) {
    return EntryType{label<What, T>, sizeof(T), [](Archive& archive, const std::byte* kept) {
                       T value{};
                       std::memcpy(static_cast<void*>(&value), kept, sizeof value);
                       Values::any(archive, value);
                     }};
  } else {
    return EntryType{label<What, T>, sizeof(std::size_t), nullptr};
  }
}();

/// How to save a wait that is under way, and to put it back in its queue.
struct WaitType {
  Label label;
  void (*sync)(void* wait, Archive& archive, std::uint64_t& order);
  void (*join)(void* wait);
  void (*let_go)(void* wait, const HeldInput& saved, const HeldInput& now) = nullptr;  // Of a wait for a release.
};

class Journal {
public:
  static constexpr std::uint32_t most_entries = 1000;

  /// How far it had been written.
  struct Mark {
    std::uint32_t bytes = 0;
    std::uint32_t entries = 0;
  };

  Journal() = default;
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal() { give_back(); }

  /// Gives room for a value of that size. Throws Misuse if there are too many entries.
  std::byte* add(const EntryType& type, std::size_t size) {
    const EntryType* const address = &type;
    const std::size_t end = end_.bytes + sizeof(void*) + size;
    if (end > capacity_ || end_.entries == most_entries) [[unlikely]]
      make_room(end);
    std::byte* const entry = bytes_ + end_.bytes;
    std::memcpy(entry, static_cast<const void*>(&address), sizeof(void*));
    end_ = {static_cast<std::uint32_t>(end), end_.entries + 1};
    return entry + sizeof(void*);
  }

  void add_encoded(const EntryType& type, std::string_view value);

  [[nodiscard]] Mark mark() const { return end_; }
  void cut_back(Mark to) { end_ = to; }

  void clear() {
    end_ = {};
    wait = nullptr;
    branches = {};
  }

  /// Writes the whole tree as one list.
  void save(Archive& archive);

  /// See BehaviourRunner::let_go().
  void let_go(const HeldInput& saved, const HeldInput& now) const;

  // What is under way: a wait, or branches. There is neither while it runs, or once a branch has ended.
  void* wait = nullptr;
  const WaitType* wait_type = nullptr;
  std::uint64_t order = 0;  // When the wait joined its queue, among all the game's behaviours.

private:
  [[nodiscard]] std::size_t entries_in_tree() const;
  void save_entries(Archive& archive);
  void make_room(std::size_t bytes);
  void give_back() noexcept;

  Mark end_;
  std::array<std::byte, 80> first_bytes_{};
  std::byte* bytes_ = first_bytes_.data();
  std::size_t capacity_ = first_bytes_.size();

public:
  std::span<Journal> branches;
};

/// Writes an entry's label. Its value must follow.
inline void save_label(Wire& wire, Label label) {
  wire.output.tag(Tag::alternative);
  wire.output.fixed_token<4>(Tag::name, wire.names->id_of(label()));
}

}  // namespace tickweave::detail
