#pragma once

#include <string>
#include <tickweave/coro/detail/runtime.hpp>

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

/// Queues, found by a hash. Its memory is first touched as its queues are built, a few at a time.
class QueueTable {
public:
  QueueTable() = default;

  /// `size` is a power of two, and at least 2.
  explicit QueueTable(std::size_t size);
  QueueTable(const QueueTable&) = delete;
  QueueTable& operator=(QueueTable&& other) noexcept;
  ~QueueTable();

  /// Builds up to `count` more queues. False if there were none left to build.
  bool build(std::size_t count);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t place_of(std::uint64_t hash) const { return (hash * multiplier_) >> shift_; }
  [[nodiscard]] WaitQueue& operator[](std::size_t place) const { return queues_[place]; }

private:
  WaitQueue* queues_ = nullptr;
  std::uint64_t multiplier_ = 0;
  unsigned shift_ = 0;
  std::size_t size_ = 0;
  std::size_t built_ = 0;
};

/// Waiters by the hash of their key, and those with no key. Each holds a reference on it, which also counts them.
///
/// Invariant: waiters with the same hash are in one queue, in the order they began. The table only grows, a step with
/// each waiter that is added so that no frame pays for it all, and never during a delivery. The queues before `moved_`
/// have been emptied into the larger table.
class WaiterIndex final : public Counted {
public:
  WaiterIndex() { table_.build(table_.size()); }

  void add(LogWaiter& waiter, bool keyed) {
    if (keyed && refs() > room_) [[unlikely]]
      grow();
    waiter.order = next_order_++;
    (keyed ? queue_of(waiter.hash) : unkeyed_).push_link(waiter);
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
  [[nodiscard]] WaitQueue& queue_of(std::uint64_t hash) const {
    const std::size_t place = table_.place_of(hash);
    if (place < moved_) [[unlikely]]
      return larger_[larger_.place_of(hash)];
    return table_[place];
  }

private:
  void deliver_to_many(Runtime& runtime, const void* entry, std::uint64_t hash, std::uint64_t newer,
                       std::string_view name) noexcept;
  void grow();

  QueueTable table_{2};
  std::size_t moved_ = 0;
  std::size_t room_ = 0;
  std::uint64_t next_order_ = 0;
  WaitQueue unkeyed_;
  QueueTable larger_;
  std::size_t steps_put_off_ = 0;
  bool delivering_ = false;
};

}  // namespace tickweave::detail
