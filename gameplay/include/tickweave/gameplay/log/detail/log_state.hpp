#pragma once

#include <array>
#include <tickweave/gameplay/log/detail/topic.hpp>
#include <vector>

namespace tickweave::detail {

/// A saved counter above this is refused, so that counting on from it never wraps.
inline constexpr std::uint64_t max_saved_counter = std::uint64_t{1} << 62U;

/// A log as it is saved.
struct LogImage {
  struct Section {
    std::string name;
    std::vector<SavedEntry> entries;
    void sync(auto& archive) { archive(name, entries); }
  };

  EntryId next_id = 1;
  EntryId first_undelivered = 1;
  Duration retention{};
  std::vector<Section> sections;  // Sorted by name, none empty.
  void sync(auto& archive) { archive(next_id, first_undelivered, retention, sections); }
};

/// Its address identifies E, with no registry and no RTTI.
template <class E>
inline constexpr char type_tag = 0;

/// The state behind a GameLog.
class LogState final : public Source {
public:
  explicit LogState(ClockState& timing);
  ~LogState() override;

  template <class E>
  EventTopic<E>& topic() {
    const void* const tag = &type_tag<E>;
    const Known& known = recent_[reinterpret_cast<std::uintptr_t>(tag) % recent_.size()];
    if (known.tag == tag) [[likely]]
      return static_cast<EventTopic<E>&>(*known.topic);
    const Factory make = []() -> Topic& { return *new EventTopic<E>; };
    return static_cast<EventTopic<E>&>(find_or_add(tag, make, SavedEvent<E>));
  }

  template <class E>
  EntryId emit(E event) {
    EventTopic<E>& to = topic<E>();
    const auto [from, entry, hash, id] = to.add(next_id, clock->now, std::move(event));
    if constexpr (KeyedEvent<E>) prefetch(&to.tasks->queue_of(hash));
    // Member by member: GCC would build the whole on the stack, and stall in copying it.
    Undelivered& added = pending_.emplace_back();
    added.topic = from;
    added.entry = entry;
    added.hash = hash;
    added.id = id;
    return next_id++;
  }

  bool deliver() override;
  void tidy() override;

  [[nodiscard]] LogImage save() const;

  /// Only for a log that has not been used.
  [[nodiscard]] Result<> restore(LogImage image);

  Ref<ClockState> clock;
  EntryId next_id = 1;
  EntryId first_undelivered = 1;
  Duration retention = std::chrono::seconds{60};
  std::vector<std::string> problems;

private:
  class LoadedTopic;
  using Factory = Topic& (*)();

  struct Known {
    const void* tag = nullptr;
    Topic* topic = nullptr;
    bool saved = false;
  };

  Topic& find_or_add(const void* tag, Factory make, bool saved);
  void adopt_loaded(LoadedTopic& loaded, Topic& typed);

  std::array<Known, 64> recent_{};
  std::vector<Known> known_;  // Sorted by tag.
  std::vector<Ref<Topic>> topics_;
  std::vector<LoadedTopic*> loaded_;
  std::vector<Undelivered> pending_;  // By id. Those below first_undelivered stay until the end of deliver().
};

}  // namespace tickweave::detail
