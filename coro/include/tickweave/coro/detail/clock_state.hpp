#pragma once

#include <array>
#include <cstdint>
#include <tickweave/core/time.hpp>
#include <tickweave/coro/detail/ref.hpp>
#include <tickweave/coro/detail/timer_wheel.hpp>
#include <tickweave/coro/wait.hpp>

namespace tickweave {

/// When, within each phase of a tick, a clock's tasks resume. Clocks with the same turn go in the order they were made.
enum class Turn : std::uint8_t { early, middle, usual };

struct ClockOptions {
  Duration start{};
  Turn turn = Turn::usual;

  /// At a fixed rate, steps differ by a nanosecond. With this, the clock takes the step that belongs to its own time,
  /// not to the scheduler's count of ticks. Set to a reading, it then goes on exactly as the clock that was read.
  bool own_beat = false;
};

}  // namespace tickweave

namespace tickweave::detail {

/// Two queues that swap roles, so that a wait which joins while a phase runs is left for the next time.
class PhaseQueue {
public:
  void push(Link& wait) { joining_->push_link(wait); }

  [[nodiscard]] bool has(const Link& wait) const { return wait.in(*joining_) || wait.in(*due_); }
  void flip() { std::swap(joining_, due_); }
  [[nodiscard]] WaitQueue& due() { return *due_; }
  [[nodiscard]] bool empty() const { return joining_->empty(); }
  void trim() noexcept {
    for (WaitQueue& queue : queues_) queue.trim();
  }

private:
  std::array<WaitQueue, 2> queues_;
  WaitQueue* joining_ = queues_.data();
  WaitQueue* due_ = &queues_[1];
};

/// A clock and everything that waits on it. It is dropped once nothing else refers to it.
///
/// A clock with nothing to do for some ticks falls asleep: ticks pass it by, and `now` stays behind. It wakes, and
/// catches up with its parent in one step, when a task begins to wait on it or when its first timer draws near. For
/// that it leaves an alarm with its parent. Invariant: a clock with children is awake.
class ClockState final : public Counted {
public:
  ClockState(Runtime& owner, ClockState* source, const ClockOptions& options);
  ~ClockState() override;

  /// Call it before reading `now` or `step`, joining a queue, or changing how it runs.
  void wake() noexcept {
    if (asleep_) [[unlikely]]
      catch_up();
  }

  /// For those who read `now` in every tick.
  void keep_awake() noexcept {
    wake();
    ++reasons_to_stay_awake_;
  }

  /// What `now` would be if it were awake.
  [[nodiscard]] Duration time() const { return asleep_ ? time_asleep() : now; }

  /// Called once it has advanced in a tick. True if it fell asleep.
  bool try_to_sleep() noexcept;

  /// Wakes the children whose alarms are set for `time` or earlier.
  void ring_alarms(Duration time) noexcept {
    if (alarms_) alarms_->expire(time, [](Link& alarm) { static_cast<Alarm&>(alarm).sleeper->wake(); });
  }

  /// Moves on by `source_step` at this clock's speed.
  void advance(Duration source_step) { advance(source_step, scale); }

  /// Moves on by one tick of `rate`, at the speed of this clock and those that it follows.
  void advance_on_own_beat(TickRate rate);

  [[nodiscard]] bool paused() const { return pauses > 0 || (parent && parent->paused()); }
  [[nodiscard]] bool skipping() const { return skip_asked || (parent && parent->skipping()); }

  /// Queues `wait` in `next_tick` or `late`.
  void join(PhaseQueue ClockState::* phase, Link& wait) {
    if (asleep_) [[unlikely]] {
      wake_and_join(phase, wait);  // As the last call, it costs the usual path no saved registers.
    } else {
      (this->*phase).push(wait);
    }
  }

  /// Queues `wait` until `time` has passed. Zero or less is the next tick.
  void delay(Link& wait, Duration time) {
    wake();
    const Duration deadline = time > Duration{} ? later(now, time) : now;
    if (deadline > now) [[likely]] {
      timers.add(wait, deadline);
    } else {
      next_tick.push(wait);
    }
  }

  /// Whether anything waits that needs the next tick, however short that is.
  [[nodiscard]] bool needs_every_tick() const {
    return !next_tick.empty() || !conditions.empty() || !late.empty() || !each_tick.empty() || !each_late.empty();
  }

  [[nodiscard]] bool in_phase(const Link& wait) const { return next_tick.has(wait) || late.has(wait); }

  /// What something in its wheel, or in one of its phases' queues, waits for.
  [[nodiscard]] std::string describe(const Link& wait) const;

  [[nodiscard]] bool follows(const ClockState& other) const {
    return this == &other || (parent && parent->follows(other));
  }

  Ref<Runtime> runtime;
  const std::uint32_t* stamp;  // The runtime's.
  Duration now;
  Duration step{};
  std::uint32_t last_ran = 0;  // The stamp of the latest tick that it took part in.

private:
  bool asleep_ = false;  // It lies here because every wait reads it, along with the members around it.

public:
  PhaseQueue next_tick;
  TimerWheel timers;
  WaitQueue conditions;
  PhaseQueue late;
  WaitQueue each_tick;  // Recurring waits, which come before `next_tick`
  WaitQueue each_late;  // and before `late`.
  WaitQueue skip_waiters;

  Ref<ClockState> parent;
  std::uint64_t serial;  // Parents' are lower than their children's.
  double scale = 1;
  double carry = 0;  // The fraction of a nanosecond that scaling left over.
  int pauses = 0;
  bool running = false;  // Whether it takes part in the current tick.
  bool skip_asked = false;
  Turn turn;
  bool own_beat;
  std::size_t sleepers = 0;  // Children whose time is reckoned from this one's.

private:
  struct Alarm final : Wait {
    explicit Alarm(ClockState& of) : sleeper(&of) {}
    [[nodiscard]] std::string describe() const override { return "its parent's time"; }
    ClockState* sleeper;
  };

  void advance(Duration source_step, double speed);
  void catch_up() noexcept;
  void wake_and_join(PhaseQueue ClockState::* phase, Link& wait) noexcept;
  [[nodiscard]] Duration time_asleep() const;

  std::size_t reasons_to_stay_awake_ = 0;  // Each child is one.
  Duration slept_at_{};                    // On its parent.
  std::int64_t slept_in_tick_ = 0;
  Alarm alarm_{*this};
  std::unique_ptr<TimerWheel> alarms_;  // Of its children.
};

}  // namespace tickweave::detail
