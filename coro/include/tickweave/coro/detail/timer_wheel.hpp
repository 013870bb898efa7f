#pragma once

#include <cstdint>
#include <memory>
#include <tickweave/core/time.hpp>
#include <tickweave/coro/wait.hpp>
#include <vector>

namespace tickweave::detail {

/// A hashed timing wheel. Time is cut into slices of about 4 ms, and the timers of one slice lie in a chain of small
/// buckets. A table, indexed by the slice's low bits, finds the last bucket of a chain. A heap orders the chains, not
/// the timers, so it sees at most a few operations per frame, and nothing ever cascades.
///
/// Invariant: every chain is in both the table and the heap. Its timers are in the order they were added, unless they
/// were since sorted, stably, by deadline. `sorted` in its last bucket says that the two orders agree.
class TimerWheel {
public:
  TimerWheel();
  TimerWheel(const TimerWheel&) = delete;
  TimerWheel& operator=(const TimerWheel&) = delete;
  ~TimerWheel();

  void add(Link& timer, Duration deadline) noexcept {
    const std::int64_t slice = slice_of(deadline);
    const auto due = static_cast<std::uint32_t>(deadline.count()) & slice_mask;
    Bucket* bucket = table_[static_cast<std::size_t>(slice) & mask_];
    if (bucket == nullptr || bucket->slice != slice || bucket->full()) [[unlikely]]
      bucket = &make_room(slice);
    bucket->sorted &= due >= bucket->latest;
    bucket->latest = due;
    timer.due_ = due & slice_mask;
    bucket->push_link(timer);
  }

  /// `timer` must be in a wheel.
  [[nodiscard]] static Duration deadline_of(const Link& timer) {
    return Duration{(static_cast<const Bucket&>(timer.queue()).slice << slice_bits) + timer.due_};
  }

  /// Removes each timer that is due, earliest first, and passes it to `fire`. That may cancel timers and add later
  /// ones.
  template <class Fire>
  void expire(Duration now, Fire fire) {
    while (earliest() <= now && !empty()) {
      const std::int64_t passed = (now - earliest()).count();
      sort_first();
      do {
        if (!open_first().drain_while([passed](const Link& timer) { return timer.due_ <= passed; }, fire)) return;
      } while (close_first());
    }
  }

  /// No timer is due before this.
  [[nodiscard]] Duration earliest() const { return earliest_; }
  [[nodiscard]] bool empty() const { return heap_.empty(); }

  /// The bytes held by buckets and their arrays.
  [[nodiscard]] std::size_t footprint() const;

private:
  static constexpr unsigned slice_bits = 22;
  static constexpr std::uint32_t slice_mask = (1U << slice_bits) - 1;
  static constexpr std::uint32_t largest_bucket = 128;

  struct Bucket : WaitQueue {
    static void* operator new(std::size_t bytes);
    static void operator delete(void* memory) noexcept;

    std::int64_t slice = 0;
    std::uint32_t latest = 0;  // When the timer that was added last is due.
    bool sorted = true;
    Bucket* later = nullptr;  // In the same chain. Owned.
    Bucket* next = nullptr;   // In the same place of the table.
  };

  struct Chain {
    std::int64_t slice;
    Bucket* first;  // Owned.
  };

  static std::int64_t slice_of(Duration time) { return time.count() >> slice_bits; }

  /// Where the table points to the last bucket of that slice, or holds null if there is none.
  Bucket*& last_of(std::int64_t slice);
  Bucket& make_room(std::int64_t slice) noexcept;
  Bucket& new_bucket(std::int64_t slice);
  void rebuild();
  void note_earliest();

  void sort_first();
  Bucket& open_first();

  /// Drops the first bucket, which is empty. True if its chain goes on.
  bool close_first();

  std::vector<Bucket*> table_;
  std::size_t mask_ = 0;
  std::vector<Chain> heap_;
  std::unique_ptr<Bucket> spare_;  // The last to be closed, with its array.
  std::size_t buckets_ = 0;
  std::size_t rebuild_at_ = 1;
  Duration earliest_ = Duration::max();
};

}  // namespace tickweave::detail
