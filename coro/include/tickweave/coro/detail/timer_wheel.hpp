#pragma once

#include <cstdint>
#include <memory>
#include <tickweave/core/time.hpp>
#include <tickweave/coro/wait.hpp>
#include <vector>

namespace tickweave::detail {

/// A hashed timing wheel. Time is cut into slices of about 4 ms; each slice that has timers has one bucket, found
/// through a table indexed by the slice's low bits. A heap orders the buckets, not the timers, so it sees at most a
/// few operations per frame, and nothing ever cascades.
///
/// Invariant: every bucket is in both the table and the heap. Its timers are in the order they were added, unless
/// they were since sorted, stably, by deadline. `sorted` says that the two orders agree.
class TimerWheel {
public:
  TimerWheel();
  TimerWheel(const TimerWheel&) = delete;
  TimerWheel& operator=(const TimerWheel&) = delete;
  ~TimerWheel();

  void add(Link& timer, Duration deadline) {
    const std::int64_t slice = slice_of(deadline);
    const auto due = static_cast<std::uint32_t>(deadline.count()) & slice_mask;
    Bucket* bucket = table_[static_cast<std::size_t>(slice) & mask_];
    if (bucket == nullptr || bucket->slice != slice) [[unlikely]]
      bucket = &find_or_add(slice);
    bucket->sorted &= due >= bucket->latest;
    bucket->latest = due;
    timer.due_ = due & slice_mask;
    bucket->push(timer);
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
      if (!open_first().drain_while([passed](const Link& timer) { return timer.due_ <= passed; }, fire)) return;
      close_first();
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

  struct Bucket : WaitQueue {
    static void* operator new(std::size_t bytes);
    static void operator delete(void* memory) noexcept;

    std::int64_t slice = 0;
    std::uint32_t latest = 0;  // When the last of its timers is due.
    bool sorted = true;
    Bucket* next = nullptr;  // In the same place of the table.
  };

  struct Entry {
    std::int64_t slice;
    Bucket* bucket;  // Owned.
  };

  static std::int64_t slice_of(Duration time) { return time.count() >> slice_bits; }

  Bucket& find_or_add(std::int64_t slice);
  Bucket& open_first();
  void close_first();
  void rebuild();
  void index(Bucket& bucket);
  void note_earliest();
  static void sort(Bucket& bucket);

  std::vector<Bucket*> table_;
  std::size_t mask_ = 0;
  std::vector<Entry> heap_;
  std::unique_ptr<Bucket> spare_;  // The last small one to be closed, with its array.
  std::size_t rebuild_at_ = 1;
  Duration earliest_ = Duration::max();
};

}  // namespace tickweave::detail
