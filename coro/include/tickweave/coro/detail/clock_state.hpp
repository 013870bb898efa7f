#pragma once

#include <array>
#include <cstdint>
#include <tickweave/core/time.hpp>
#include <tickweave/coro/detail/ref.hpp>
#include <tickweave/coro/detail/timer_wheel.hpp>
#include <tickweave/coro/wait.hpp>

namespace tickweave {

/// When, within each phase of a tick, a clock's tasks resume. Clocks with the same turn go in the order they were made.
enum class Turn : std::uint8_t { early, usual };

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
  void push(Link& wait) { joining_->push(wait); }

  [[nodiscard]] bool has(const Link& wait) const { return wait.in(*joining_) || wait.in(*due_); }
  void flip() { std::swap(joining_, due_); }
  [[nodiscard]] WaitQueue& due() { return *due_; }
  [[nodiscard]] bool empty() const { return joining_->empty(); }

private:
  std::array<WaitQueue, 2> queues_;
  WaitQueue* joining_ = queues_.data();
  WaitQueue* due_ = &queues_[1];
};

/// A clock and everything that waits on it. The runtime drops it once nothing else refers to it.
class ClockState final : public Counted {
public:
  ClockState(Runtime& owner, ClockState* source, const ClockOptions& options);
  ~ClockState() override;

  /// Moves on by `source_step` at this clock's speed.
  void advance(Duration source_step) { advance(source_step, scale); }

  /// Moves on by one tick of `rate`, at the speed of this clock and those that it follows.
  void advance_on_own_beat(TickRate rate);

  [[nodiscard]] bool paused() const { return pauses > 0 || (parent && parent->paused()); }
  [[nodiscard]] bool skipping() const { return skip_asked || (parent && parent->skipping()); }

  /// Queues `wait` until `time` has passed. Zero or less is the next tick.
  void delay(Link& wait, Duration time) {
    const Duration deadline = time > Duration{} ? later(now, time) : now;
    if (deadline > now) [[likely]] {
      timers.add(wait, deadline);
    } else {
      next_tick.push(wait);
    }
  }

  [[nodiscard]] bool in_phase(const Link& wait) const { return next_tick.has(wait) || late.has(wait); }

  /// What something in its wheel, or in one of its phases' queues, waits for.
  [[nodiscard]] std::string describe(const Link& wait) const;

  [[nodiscard]] bool follows(const ClockState& other) const {
    return this == &other || (parent && parent->follows(other));
  }

  Ref<Runtime> runtime;
  Duration now;
  Duration step{};
  std::uint32_t stamp = 0;     // The runtime's time in milliseconds, wrapping. Waits note it as they begin.
  std::uint32_t last_ran = 0;  // The stamp of the latest tick that it took part in.
  PhaseQueue next_tick;
  TimerWheel timers;
  WaitQueue conditions;
  PhaseQueue late;
  WaitQueue skip_waiters;

  Ref<ClockState> parent;
  double scale = 1;
  double carry = 0;  // The fraction of a nanosecond that scaling left over.
  int pauses = 0;
  bool running = false;  // Whether it takes part in the current tick.
  bool skip_asked = false;
  Turn turn;
  bool own_beat;

private:
  void advance(Duration source_step, double speed);
};

}  // namespace tickweave::detail
