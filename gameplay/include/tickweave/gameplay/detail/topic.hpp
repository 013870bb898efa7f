#pragma once

#include <array>
#include <memory>
#include <tickweave/coro/detail/ring.hpp>
#include <tickweave/coro/detail/runtime.hpp>
#include <tickweave/gameplay/event.hpp>
#include <vector>

namespace tickweave::detail {

/// Quests are offered each entry before ordinary tasks.
enum class Tier : std::uint8_t { quest, task };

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

/// Waiters by the hash of their key, and those with no key.
///
/// Invariant: each queue is in the order its waiters began. The table only grows, which splits each queue in two and
/// so keeps that order, and it never grows during a delivery.
class WaiterIndex {
public:
  void add(LogWaiter& waiter, bool keyed) {
    if (keyed && ++keyed_count_ > room_ && !delivering_) [[unlikely]]
      grow();
    (keyed ? queue_of(waiter.hash) : unkeyed_).push(waiter);
  }

  /// Called once for each keyed waiter that was added.
  void forget_keyed() { --keyed_count_; }

  /// Offers an entry to the waiters that match it and whose order is below `newer`, in the order they began.
  void deliver(Runtime& runtime, const void* entry, std::uint64_t hash, std::uint64_t newer,
               std::string_view name) noexcept;

  [[nodiscard]] bool empty() const { return keyed_count_ == 0 && unkeyed_.empty(); }
  [[nodiscard]] WaitQueue& queue_of(std::uint64_t hash) { return table_[hash >> shift_]; }

private:
  void grow();

  std::vector<WaitQueue> table_ = std::vector<WaitQueue>(2);
  unsigned shift_ = 63;
  bool delivering_ = false;
  std::size_t keyed_count_ = 0;
  std::size_t room_ = 1;
  WaitQueue unkeyed_;
};

struct SavedEntry {
  EntryId id = 0;
  Duration time{};
  Bytes event;
  void sync(auto& archive) { archive(id, time, event); }
};

/// The entries of one event type, and who waits for them. Its waiters keep it alive after its log is gone.
class Topic : public Counted {
public:
  Topic(Runtime& owner, std::string_view event_name) : runtime(owner), name(event_name) {}

  /// Marks the oldest undelivered entry as delivered, and returns it. Null if nobody can read it.
  virtual const void* take_undelivered() = 0;

  /// Drops the delivered entries that are older than `time`.
  virtual void forget_before(Duration time) = 0;

  /// Appends the entries, if they are of a type that is saved.
  virtual void save(std::vector<SavedEntry>& saved) const = 0;

  /// Takes over a loaded entry. False if its bytes do not fit the type.
  virtual bool adopt(const SavedEntry& /*saved*/, bool /*delivered*/, std::uint64_t& /*hash*/) { return false; }

  [[nodiscard]] WaiterIndex& waiters(Tier tier) { return waiters_[static_cast<std::size_t>(tier)]; }

  Ref<Runtime> runtime;
  std::string name;

private:
  std::array<WaiterIndex, 2> waiters_;
};

/// Entries in the order they were emitted.
template <class Stored>
class TopicOf : public Topic {
public:
  using Topic::Topic;

  const void* take_undelivered() override { return &entries[delivered_++]; }

  void forget_before(Duration time) override {
    while (entries.first() != delivered_ && entries.front().time < time) entries.pop();
  }

  void restore(Stored entry, bool delivered) {
    entries.push(std::move(entry));
    if (delivered) ++delivered_;
  }

  Ring<Stored> entries;

private:
  std::size_t delivered_ = 0;  // The position of the first entry that is not.
};

template <class E>
class EventTopic final : public TopicOf<Entry<E>> {
public:
  explicit EventTopic(Runtime& owner) : TopicOf<Entry<E>>(owner, event_name<E>()) {}

  static std::uint64_t hash_of(const E& event) {
    if constexpr (KeyedEvent<E>) return hash_key<E>(event.key());
    return 0;
  }

  void save(std::vector<SavedEntry>& saved) const override {
    if constexpr (SavedEvent<E>) {
      for (std::size_t at = this->entries.first(); at != this->entries.end(); ++at) {
        const Entry<E>& entry = this->entries[at];
        saved.push_back({entry.id, entry.time, to_bytes(entry.event)});
      }
    }
  }

  bool adopt(const SavedEntry& saved, bool delivered, std::uint64_t& hash) override {
    if constexpr (SavedEvent<E>) {
      Result<E> event = from_bytes<E>(saved.event);
      if (event) {
        hash = hash_of(*event);
        this->restore({saved.id, saved.time, std::move(*event)}, delivered);
      }
      return event.has_value();
    }
    return false;
  }
};

}  // namespace tickweave::detail
