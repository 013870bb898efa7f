#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <tickweave/coro/detail/link.hpp>
#include <tickweave/coro/detail/prefetch.hpp>
#include <utility>

namespace tickweave {

/// One suspension in progress. It is built in place when a task awaits it, never moves, and is destroyed when the
/// task goes on, is cancelled, or the wait loses a race. A derived class adds:
///
///     bool start();  // true if it is complete at once; otherwise it joins a WaitQueue. May be void: never at once.
///     T result();    // called at most once, as the task resumes. Consume things here, so that losers consume nothing.
///
/// Anything else that needs undoing is undone in its destructor. make_wait() turns it into an awaitable.
class Wait : public detail::Link, public detail::LinkPlace {
public:
  static constexpr bool runs_tasks = false;

  /// Hide it with `true` if the wait has done something by the time it is complete.
  static constexpr bool acts_before_result = false;

  Wait(const Wait&) = delete;
  Wait& operator=(const Wait&) = delete;

  /// What the inspector shows.
  [[nodiscard]] virtual std::string describe() const = 0;

  /// Completes this started wait. Its task resumes later in this tick, or in the next if none is under way; never
  /// inside this call. Further calls do nothing more.
  void wake();

  /// Called a few waits before its turn, if it is a timer or is about to stop recurring. It may prefetch what its task
  /// will read, and do nothing else.
  virtual void fetch_ahead() const {}

protected:
  Wait() : Link(Role::leaf) {}
  virtual ~Wait();

  /// Called when the turn of a woken wait comes, just before its task or combinator hears of it.
  virtual void on_turn() {}

  /// The clock of the waiting task. Valid from start() on.
  [[nodiscard]] detail::ClockState& clock() const;

  /// Prefetches the start of the frame that awaits it, or else its group.
  void fetch_parent() const { detail::prefetch_lines<0, 1>(parent_); }

  /// The waiting task, likewise.
  [[nodiscard]] detail::Frame& frame() const;

private:
  friend WaitQueue;
  friend detail::Frame;
  friend detail::Group;
  friend detail::Runtime;
  friend detail::TaskLink;

  explicit Wait(Role role) : Link(role) {}

  [[nodiscard]] detail::Group& group() const;

  detail::Parent* parent_ = nullptr;  // The Group if grouped_, otherwise the Frame.
};

/// Waits in the order they joined. A wait leaves when it is destroyed, in constant time. If the queue is destroyed
/// first, its waits stay suspended.
///
/// Invariant: slots_[wait.index_] is that wait, and a wait that left leaves a null hole. Holes are closed once they
/// are most of the array, and the array goes back to the pool when the last wait is removed. Draining keeps it.
class WaitQueue : public detail::LinkPlace {
public:
  WaitQueue() = default;
  WaitQueue(const WaitQueue&) = delete;
  WaitQueue& operator=(const WaitQueue&) = delete;
  ~WaitQueue();

  /// Throws Misuse if `wait` is in a queue already.
  void push(Wait& wait) {
    if (wait.queued()) refuse_second_queue();
    push_link(wait);
  }

  /// For the scheduler, which knows that `wait` is in no queue.
  void push_link(detail::Link& wait) noexcept {
    const std::uint32_t index = used_;
    if (index == capacity_) [[unlikely]] {
      push_when_full(wait);
      return;
    }
    slots_[index] = &wait;
    used_ = index + 1;
    wait.place_ = this;
    wait.index_ = index;
  }

  /// Wakes the longest waiter. False if there is none.
  bool wake_one();
  void wake_all();

  [[nodiscard]] std::size_t size() const { return used_ - holes_; }
  [[nodiscard]] bool empty() const { return used_ == 0; }
  [[nodiscard]] bool full() const { return used_ == capacity_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  /// Takes `wait` out of the queue that it is in, if any.
  static void remove(detail::Link& wait) noexcept {
    if (!wait.queued()) return;
    WaitQueue& queue = wait.queue();
    queue.unlink(wait);
    if (queue.size() < queue.used_ / sparse_ratio && queue.used_ > sparse_ratio * 4) [[unlikely]]
      queue.close_holes();
  }

  /// The first wait at or after the cursor, or null. Waits may join and leave between calls.
  [[nodiscard]] Wait* peek() noexcept {
    for (; cursor_ != used_; ++cursor_) {
      if (detail::Link* const wait = slots_[cursor_]) return static_cast<Wait*>(wait);
    }
    return nullptr;
  }

  /// Moves the cursor past the wait that peek() gave, leaving it queued.
  void skip() noexcept {
    // A wait lies in its frame, a cache line or two after the part that resuming reads first.
    if (cursor_ + lookahead < used_) detail::prefetch_lines<-1, 1>(slots_[cursor_ + lookahead]);
    ++cursor_;
  }

  /// Removes the wait that peek() gave.
  void pop(Wait& wait) noexcept {
    skip();
    unlink(wait);
  }

  /// Gives back most of an array that is mostly unused.
  void trim() noexcept;

  void rewind() noexcept { cursor_ = 0; }

  /// Removes each in turn and passes it to `visit`, which may destroy others but must not push here or throw.
  template <class Visit>
  void drain(Visit visit) {
    // The array is walked in place, and reset once at the end. A wait that a visit destroys leaves a hole ahead.
    //
    //     [ visited ... | slot | ... fetching ... | slot + lookahead | ... ] end
    //
    // The last few have nothing further to prefetch, so they get a loop of their own rather than a test in each turn.
    const auto take = [&visit](detail::Link* link) {
      if (link == nullptr) [[unlikely]]
        return;
      link->place_ = nullptr;
      visit(*link);
    };
    detail::Link* const* slot = slots_;
    detail::Link* const* const end = slot + used_;
    detail::Link* const* const last_few = end - (used_ < lookahead ? used_ : lookahead);
    pin_array();
    for (; slot != last_few; ++slot) {
      detail::prefetch_lines<0, 2>(slot[lookahead]);
      take(*slot);
    }
    for (; slot != end; ++slot) take(*slot);
    used_ = holes_ = cursor_ = 0;
    only_ = nullptr;
  }

  /// As drain(), from the cursor to the first that is not `due`, and `visit` may push. True if none is left.
  template <class Due, class Visit>
  bool drain_while(Due due, Visit visit) {
    pin_array();
    std::uint32_t at = cursor_;
    for (std::uint32_t soon = at; soon != at + close_by && soon != used_; ++soon) fetch_for(slots_[soon]);
    for (; at != used_; ++at) {
      if (at + lookahead < used_) detail::prefetch_lines<0, 2>(slots_[at + lookahead]);
      if (at + close_by < used_) fetch_for(slots_[at + close_by]);
      detail::Link* const link = slots_[at];
      if (link == nullptr) continue;
      if (!due(*link)) break;
      slots_[at] = nullptr;
      ++holes_;
      link->place_ = nullptr;
      visit(*link);
    }
    unpin_array();
    cursor_ = at;
    if (at == used_) used_ = holes_ = cursor_ = 0;
    return empty();
  }

  /// Passes each in turn to `visit`, and leaves it in its place. `visit` may push and remove, but must not throw.
  /// `prepare` is given each a few turns before that.
  template <class Prepare, class Visit>
  void visit_in_place(Prepare prepare, Visit visit) {
    // Holes are closed on the way, so that the next walk meets none:
    //
    //     [ visited ... | kept: free slots | at: still to visit ... ]
    std::uint32_t kept = 0;
    pin_array();
    for (std::uint32_t at = 0; at != used_; ++at) {
      if (at + lookahead < used_) detail::prefetch_lines<0, 2>(slots_[at + lookahead]);
      if (at + close_by < used_ && slots_[at + close_by] != nullptr)
        prepare(static_cast<const Wait&>(*slots_[at + close_by]));
      detail::Link* const link = slots_[at];
      if (link == nullptr) continue;
      slots_[kept] = link;
      link->index_ = kept++;
      visit(static_cast<Wait&>(*link));
    }
    unpin_array();
    holes_ -= used_ - kept;
    used_ = kept;
    if (holes_ == used_) used_ = holes_ = 0;
  }

  /// The wait, if the queue has held no other since it was last empty. Otherwise null.
  [[nodiscard]] Wait* sole() const { return capacity_ == 1 ? static_cast<Wait*>(only_) : nullptr; }

  /// Removes the wait that sole() gave.
  void pop_sole() noexcept {
    std::exchange(only_, nullptr)->place_ = nullptr;
    used_ = 0;
  }

  /// Hints that fetch_waits() will be called soon.
  void fetch_slots() const { detail::prefetch(static_cast<const void*>(slots_)); }

  /// Hints that the first few waits, which are larger than most, will be looked at soon.
  void fetch_waits() const {
    if (capacity_ == 1) [[likely]] {
      if (used_ != 0) detail::prefetch_lines<-2, 2>(only_);
    } else {
      for (std::uint32_t at = 0; at != used_ && at != 3; ++at) detail::prefetch_lines<-2, 2>(slots_[at]);
    }
  }

private:
  friend detail::TimerWheel;

  static constexpr std::uint32_t sparse_ratio = 8;
  static constexpr std::uint32_t lookahead = 24;
  static constexpr std::uint32_t close_by = 6;  // By then a wait has arrived, and what it points to can be fetched.
  static constexpr std::uint32_t pinned = 1U << 30U;

  // remove() closes holes or frees the array when size() gets small. While the array is being walked, size() is made to
  // look huge instead, so that remove() needs no test of its own for that.
  void pin_array() noexcept { holes_ -= pinned; }
  void unpin_array() noexcept { holes_ += pinned; }

  static void fetch_for(const detail::Link* link) {
    if (link != nullptr && link->role_ != detail::Link::Role::frame) static_cast<const Wait*>(link)->fetch_ahead();
  }

  void unlink(detail::Link& wait) noexcept {
    slots_[wait.index_] = nullptr;
    wait.place_ = nullptr;
    if (++holes_ == used_) [[unlikely]] {
      used_ = holes_ = cursor_ = 0;
      if (capacity_ > 1) shrink();
    }
  }

  [[noreturn]] static void refuse_second_queue();
  void push_when_full(detail::Link& wait) noexcept;
  void reserve(std::uint32_t capacity) noexcept;
  void resize(std::uint32_t capacity) noexcept;
  void close_holes() noexcept;
  void shrink() noexcept;

  detail::Link** slots_ = &only_;
  detail::Link* only_ = nullptr;
  std::uint32_t used_ = 0;
  std::uint32_t capacity_ = 1;
  std::uint32_t holes_ = 0;
  std::uint32_t cursor_ = 0;
};

inline WaitQueue& detail::Link::queue() const { return *static_cast<WaitQueue*>(place_); }

inline Wait::~Wait() { WaitQueue::remove(*this); }

}  // namespace tickweave
