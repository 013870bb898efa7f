#pragma once

#include <tickweave/coro/detail/ring.hpp>
#include <tickweave/gameplay/log/detail/waiter_index.hpp>
#include <tickweave/gameplay/log/event.hpp>
#include <vector>

namespace tickweave::detail {

struct SavedEntry {
  EntryId id = 0;
  Duration time{};
  Bytes event;
  void sync(auto& archive) { archive(id, time, event); }
};

/// An entry on its way to the waiters.
struct Undelivered {
  class Topic* topic;
  const void* entry;  // Null if nobody can read it.
  std::uint64_t hash;
  EntryId id;
};

/// The entries of one event type, and who waits for them.
class Topic : public Counted {
public:
  explicit Topic(std::string_view event_name) : name(event_name) {}

  /// Drops the entries that are older than `time`, and whose id is below `first_undelivered`.
  virtual void forget_before(Duration time, EntryId first_undelivered) = 0;

  /// Appends the entries, if they are of a type that is saved.
  virtual void save(std::vector<SavedEntry>& saved) const = 0;

  /// Takes over a loaded entry. The result has no entry if its bytes do not fit the type.
  virtual Undelivered adopt(const SavedEntry& saved) = 0;

  /// Quests are offered each entry before ordinary tasks.
  const Ref<WaiterIndex> quests = make_ref<WaiterIndex>();
  const Ref<WaiterIndex> tasks = make_ref<WaiterIndex>();
  std::string name;
};

/// Entries in the order they were emitted.
template <class Stored>
class TopicOf : public Topic {
public:
  using Topic::Topic;

  void forget_before(Duration time, EntryId first_undelivered) override {
    entries.pop_while([=](const Stored& entry) { return entry.time < time && entry.id < first_undelivered; });
  }

  Ring<Stored> entries;
};

template <class E>
class EventTopic final : public TopicOf<Entry<E>> {
public:
  EventTopic() : TopicOf<Entry<E>>(event_name<E>()) {}

  Undelivered add(EntryId id, Duration time, E&& event) {
    std::uint64_t hash = 0;
    if constexpr (KeyedEvent<E>) hash = hash_key<E>(event.key());
    return {this, &this->entries.push({id, time, std::move(event)}), hash, id};
  }

  void save(std::vector<SavedEntry>& saved) const override {
    if constexpr (SavedEvent<E>) {
      for (std::size_t at = this->entries.first(); at != this->entries.end(); ++at) {
        const Entry<E>& entry = this->entries[at];
        saved.push_back({entry.id, entry.time, to_bytes(entry.event)});
      }
    }
  }

  Undelivered adopt(const SavedEntry& saved) override {
    if constexpr (SavedEvent<E>) {
      if (Result<E> event = from_bytes<E>(saved.event)) return add(saved.id, saved.time, std::move(*event));
    }
    return {};
  }
};

}  // namespace tickweave::detail
