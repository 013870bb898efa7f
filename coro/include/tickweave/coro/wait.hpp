#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace tickweave {

class WaitQueue;

namespace detail {
class ClockSwitch;
class ClockState;
class Frame;
class Group;
class Runtime;
class TaskLink;
class TimerWheel;

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}
}  // namespace detail

/// One suspension in progress. It is built in place when a task awaits it, never moves, and is destroyed when the
/// task goes on, is cancelled, or the wait loses a race. A derived class adds:
///
///     bool start();  // true if it is complete at once; otherwise it joins a WaitQueue. May be void: never at once.
///     T result();    // called at most once, as the task resumes. Consume things here, so that losers consume nothing.
///
/// Anything else that needs undoing is undone in its destructor. make_wait() turns it into an awaitable.
class Wait {
public:
  static constexpr bool runs_tasks = false;

  Wait(const Wait&) = delete;
  Wait& operator=(const Wait&) = delete;

  /// What the inspector shows.
  [[nodiscard]] virtual std::string describe() const = 0;

  /// Completes this started wait. Its task resumes later in this tick, or in the next if none is under way; never
  /// inside this call. Call it at most once.
  void wake();

  [[nodiscard]] bool queued() const { return queue_ != nullptr; }

protected:
  Wait() = default;
  virtual ~Wait();

  /// Called when the turn of a woken wait comes, just before its task or combinator hears of it.
  virtual void on_turn() {}

  /// The clock of the waiting task. Valid from start() on.
  [[nodiscard]] detail::ClockState& clock() const;

private:
  friend WaitQueue;
  friend detail::ClockSwitch;
  friend detail::Frame;
  friend detail::Group;
  friend detail::Runtime;
  friend detail::TaskLink;

  enum class Role : std::uint8_t { leaf, task, group };

  explicit Wait(Role role) : role_(role) {}

  [[nodiscard]] detail::Frame& frame() const;
  [[nodiscard]] detail::Group& group() const { return *static_cast<detail::Group*>(parent_); }

  void* parent_ = nullptr;  // The Group if grouped_, otherwise the Frame.
  WaitQueue* queue_ = nullptr;
  std::uint32_t index_ = 0;
  Role role_ = Role::leaf;
  bool grouped_ = false;
  bool failed_ = false;
  bool done_ = false;  // Kept only for the branches of a group.
};

/// Waits in the order they joined. A wait leaves when it is destroyed, in constant time. If the queue is destroyed
/// first, its waits stay suspended.
///
/// Invariant: slots_[wait.index_] is that wait, and a wait that left leaves a null hole. Holes are closed once they
/// are most of the array, and the array goes back to the pool with the last wait.
class WaitQueue {
public:
  WaitQueue() = default;
  WaitQueue(const WaitQueue&) = delete;
  WaitQueue& operator=(const WaitQueue&) = delete;
  ~WaitQueue();

  /// `wait` must not be in any queue.
  void push(Wait& wait) {
    if (used_ == capacity_) [[unlikely]]
      make_room();
    const std::uint32_t index = used_;
    used_ = index + 1;
    ++live_;
    slots_[index] = &wait;
    wait.queue_ = this;
    wait.index_ = index;
  }

  /// Wakes the longest waiter. False if there is none.
  bool wake_one();
  void wake_all();

  [[nodiscard]] std::size_t size() const { return live_; }
  [[nodiscard]] bool empty() const { return live_ == 0; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  /// Takes `wait` out of the queue that it is in, if any.
  static void remove(Wait& wait) noexcept {
    if (WaitQueue* const queue = wait.queue_) {
      queue->unlink(wait);
      if (queue->used_ > sparse_ratio * 4 && queue->live_ < queue->used_ / sparse_ratio) queue->close_holes();
    }
  }

  /// The first wait at or after the cursor, or null. Waits may join and leave between calls.
  [[nodiscard]] Wait* peek() noexcept {
    for (; cursor_ != used_; ++cursor_) {
      if (Wait* const wait = slots_[cursor_]) return wait;
    }
    return nullptr;
  }

  /// Moves the cursor past the wait that peek() gave, leaving it queued.
  void skip() noexcept {
    fetch_ahead(cursor_);
    ++cursor_;
  }

  /// Removes the wait that peek() gave.
  void pop(Wait& wait) noexcept {
    skip();
    unlink(wait);
  }

  void rewind() noexcept { cursor_ = 0; }

  /// Removes each wait in turn and passes it to `visit`, which may destroy others but must not push here or throw.
  template <class Visit>
  void drain(Visit visit) {
    const std::uint32_t end = used_;
    Wait* const* const slots = slots_;
    live_ += pinned;
    for (std::uint32_t at = 0; at != end; ++at) {
      if (at + lookahead < end) fetch(slots[at + lookahead]);
      if (Wait* const wait = slots[at]) [[likely]] {
        wait->queue_ = nullptr;
        visit(*wait);
      }
    }
    used_ = live_ = cursor_ = 0;
  }

  /// Hints that the first wait will be woken soon.
  void fetch_first() const { fetch(slots_[0]); }

private:
  friend detail::TimerWheel;

  static constexpr std::uint32_t sparse_ratio = 8;
  static constexpr std::uint32_t lookahead = 12;
  static constexpr std::uint32_t pinned = 1U << 30U;  // Added to live_, it keeps the array from being touched.

  // A wait lies in its frame, about a cache line after the part that resuming reads first.
  static void fetch(const Wait* wait) {
    const auto address = reinterpret_cast<std::uintptr_t>(wait);
    if (address == 0) return;
    detail::prefetch(reinterpret_cast<const void*>(address + 16));  // NOLINT(*-no-int-to-ptr)
    detail::prefetch(reinterpret_cast<const void*>(address - 64));  // NOLINT(*-no-int-to-ptr)
  }

  void fetch_ahead(std::uint32_t at) const {
    if (at + lookahead < used_) fetch(slots_[at + lookahead]);
  }

  void unlink(Wait& wait) noexcept {
    slots_[wait.index_] = nullptr;
    wait.queue_ = nullptr;
    if (--live_ == 0) {
      used_ = cursor_ = 0;
      if (capacity_ > 1) shrink();
    }
  }

  void make_room();
  void close_holes() noexcept;
  void shrink() noexcept;

  Wait** slots_ = &only_;
  Wait* only_ = nullptr;
  std::uint32_t used_ = 0;
  std::uint32_t live_ = 0;
  std::uint32_t capacity_ = 1;
  std::uint32_t cursor_ = 0;
};

inline Wait::~Wait() { WaitQueue::remove(*this); }

}  // namespace tickweave
