#pragma once

#include <array>
#include <cstdint>
#include <tickweave/core/time.hpp>
#include <tickweave/coro/detail/ref.hpp>
#include <tickweave/coro/detail/timer_wheel.hpp>
#include <tickweave/coro/wait.hpp>

namespace tickweave::detail {

/// Two queues that swap roles, so that a wait which joins while a phase runs is left for the next time.
class PhaseQueue {
public:
  void push(Link& wait) {
    // A branch, which the processor predicts, rather than an address that it would have to wait for.
    if (flipped_) [[unlikely]] {
      queues_[1].push(wait);
    } else {
      queues_[0].push(wait);
    }
  }

  [[nodiscard]] bool has(const WaitQueue& queue) const { return &queue == queues_.data() || &queue == &queues_[1]; }
  void flip() { flipped_ = !flipped_; }
  [[nodiscard]] WaitQueue& due() { return queues_[flipped_ ? 0 : 1]; }
  [[nodiscard]] bool empty() const { return queues_[flipped_ ? 1 : 0].empty(); }

private:
  bool flipped_ = false;
  std::array<WaitQueue, 2> queues_;
};

/// A clock and everything that waits on it. The runtime drops it once nothing else refers to it.
class ClockState final : public Counted {
public:
  ClockState(Runtime& owner, ClockState* source, Duration start);
  ~ClockState() override;

  /// Moves on by `source_step` at this clock's speed.
  void advance(Duration source_step);

  [[nodiscard]] bool paused() const { return pauses > 0 || (parent && parent->paused()); }
  [[nodiscard]] bool skipping() const { return skip_asked || (parent && parent->skipping()); }

  /// What a task in one of its phases' queues waits for.
  [[nodiscard]] const char* describe(const WaitQueue& queue) const {
    return late.has(queue) ? "the late phase" : "the next tick";
  }

  /// Throws Misuse while the game is recorded or replayed, unless this clock is `outside`.
  void check_not_recording() const;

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
  bool leads = false;    // Its waits resume before those of other clocks.
  bool outside = false;  // Its tasks may await the outside world while the game is recorded.
};

}  // namespace tickweave::detail
