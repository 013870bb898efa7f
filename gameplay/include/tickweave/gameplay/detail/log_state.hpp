#pragma once

#include <tickweave/gameplay/detail/topic.hpp>
#include <vector>

namespace tickweave::detail {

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
    const Factory make = [](Runtime& runtime) -> Topic& { return *new EventTopic<E>{runtime}; };
    return static_cast<EventTopic<E>&>(find_or_add(tag, make, SavedEvent<E>));
  }

  template <class E>
  EntryId emit(E event) {
    EventTopic<E>& to = topic<E>();
    const std::uint64_t hash = EventTopic<E>::hash_of(event);
    if constexpr (KeyedEvent<E>) prefetch(&to.waiters(Tier::task).queue_of(hash));
    to.entries.push({next_id, clock->now, std::move(event)});
    pending_.push({&to, hash, next_id});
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
  using Factory = Topic& (*)(Runtime&);

  struct Known {
    const void* tag = nullptr;
    Topic* topic = nullptr;
    bool saved = false;
  };

  struct Undelivered {
    Topic* topic;
    std::uint64_t hash;
    EntryId id;
  };

  Topic& find_or_add(const void* tag, Factory make, bool saved);
  void adopt_loaded(LoadedTopic& loaded, Topic& typed);

  std::array<Known, 64> recent_{};
  std::vector<Known> known_;  // Sorted by tag.
  std::vector<Ref<Topic>> topics_;
  std::vector<LoadedTopic*> loaded_;
  Ring<Undelivered> pending_;
};

}  // namespace tickweave::detail
