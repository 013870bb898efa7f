#pragma once

#include <tickweave/coro/detail/ring.hpp>
#include <tickweave/coro/detail/runtime.hpp>
#include <tickweave/gameplay/event.hpp>
#include <vector>

namespace tickweave::detail {

/// Something that is offered the entries of one topic.
class LogWaiter : public OrderedWait {
public:
  enum class Style : std::uint8_t {
    plain,      // accept() runs none of the user's logic.
    testing,    // accept() runs as part of the waiting task.
    listening,  // It has no task, and stays.
  };

  /// `entry` points to an Entry of the topic's type. True if it completes the wait.
  virtual bool accept(const void* entry) = 0;

  std::uint64_t hash = 0;
  Style style = Style::plain;
};

/// Waiters by the hash of their key, and those with no key. Each holds a reference on it, which also counts them.
///
/// Invariant: waiters with the same hash are in one queue, in the order they began. The table only grows, and never
/// during a delivery.
class WaiterIndex final : public Counted {
public:
  void add(LogWaiter& waiter, bool keyed) {
    if (keyed && refs() > room_) [[unlikely]]
      grow();
    waiter.order = next_order_++;
    (keyed ? queue_of(waiter.hash) : unkeyed_).push(waiter);
  }

  /// Offers an entry to the waiters that match it and whose order is below `newer`, in the order they began.
  [[gnu::always_inline]] void deliver(Runtime& runtime, const void* entry, std::uint64_t hash, std::uint64_t newer,
                                      const std::string& name) noexcept {
    WaitQueue& keyed = queue_of(hash);
    auto* const sole = static_cast<LogWaiter*>(keyed.sole());
    if (sole == nullptr || !unkeyed_.empty() || sole->style != LogWaiter::Style::plain) {
      if (!keyed.empty() || !unkeyed_.empty()) deliver_to_many(runtime, entry, hash, newer, name);
    } else if (sole->order < newer && sole->accept(entry)) {
      keyed.pop_sole();
      runtime.resume(*sole);
    }
  }

  [[nodiscard]] bool used() const { return refs() > 1; }
  [[nodiscard]] std::uint64_t next_order() const { return next_order_; }
  [[nodiscard]] WaitQueue& queue_of(std::uint64_t hash) { return table_[(hash * multiplier_) >> shift_]; }

private:
  void deliver_to_many(Runtime& runtime, const void* entry, std::uint64_t hash, std::uint64_t newer,
                       std::string_view name) noexcept;
  void grow();

  std::vector<WaitQueue> table_ = std::vector<WaitQueue>(1);
  std::uint64_t multiplier_ = 0;
  unsigned shift_ = 0;
  bool delivering_ = false;
  bool growth_put_off_ = false;
  std::size_t room_ = 0;
  std::uint64_t next_order_ = 0;
  WaitQueue unkeyed_;
};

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
