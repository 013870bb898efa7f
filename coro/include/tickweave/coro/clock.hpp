#pragma once

#include <tickweave/coro/task.hpp>

namespace tickweave {

/// Keeps a clock paused for as long as it lives. A clock runs when it has no tokens.
class [[nodiscard("the pause ends when the token is destroyed")]] Pause {
public:
  Pause() = default;
  explicit Pause(detail::ClockState& clock) : clock_(clock) {
    clock.wake();
    ++clock.pauses;
    ++clock.runtime->pauses;
  }
  Pause(Pause&&) noexcept = default;
  Pause& operator=(Pause other) noexcept {
    std::swap(clock_, other.clock_);
    return *this;
  }
  ~Pause() {
    if (!clock_) return;
    clock_->wake();
    --clock_->pauses;
    --clock_->runtime->pauses;
  }

private:
  detail::Ref<detail::ClockState> clock_;
};

/// All that decides a running clock's future.
struct ClockReading {
  [[nodiscard]] bool valid() const;
  void sync(auto& archive) { archive("now", now, "scale", scale, "carry", carry); }

  Duration now{};
  double scale = 1;
  double carry = 0;  ///< The fraction of a nanosecond that scaling left over.
};

/// The time that a task lives by. Copies are the same clock, which lasts while a copy or a task uses it.
/// While it is paused, its tasks' delay, next_tick, until and late waits stand still; events still reach them.
/// Pausing and scaling take effect from the next tick.
class Clock {
public:
  static constexpr bool pass_by_value = true;

  explicit Clock(detail::ClockState& state) : state_(state) {}

  [[nodiscard]] Duration now() const { return state_->time(); }

  /// How far it moved in the latest tick.
  [[nodiscard]] Duration step() const {
    state_->wake();
    return state_->step;
  }

  /// A new clock that starts at `start` and follows this one, with a pause and a scale of its own on top.
  [[nodiscard]] Clock child(Duration start = {}) const { return child_with({.start = start}); }
  [[nodiscard]] Clock child_with(const ClockOptions& options) const;

  /// Whether this is `other`, or descends from it.
  [[nodiscard]] bool follows(const Clock& other) const { return state_->follows(*other.state_); }

  /// Throws Misuse on the UI clock.
  Pause pause() const;

  /// Whether it, or a clock that it follows, is paused.
  [[nodiscard]] bool paused() const { return state_->paused(); }

  /// 0.5 is half speed. Throws Misuse on the UI clock, or unless `scale` is finite and not negative.
  void set_scale(double scale) const;
  [[nodiscard]] double scale() const { return state_->scale; }

  [[nodiscard]] ClockReading reading() const;

  /// Takes a reading's time and speed. Throws Misuse on the UI clock, if the reading is not valid, or if the time would
  /// change under delays or child clocks that count on it.
  void set(const ClockReading& reading) const;

  /// A wait whose end the real world decides, such as I/O, calls this on its task's clock as it starts.
  /// See Scheduler::on_outside_wait().
  void announce_outside_wait() const;

  /// Runs `task` on this clock, up to its first wait, and rethrows if it throws before that. Its result is dropped.
  template <Awaitable A>
  Job spawn(A task) const {
    Job job;
    spawn_into(job, std::move(task));
    return job;
  }

  /// As spawn(), but `job` owns the task already while it first runs. Any task that it had is cancelled first.
  template <class T>
  void spawn_into(Job& job, Task<T> task) const {
    job.cancel();
    state_->runtime->launch(std::move(task).release(), *state_, job);
  }

  template <Awaitable A>
  void spawn_into(Job& job, A wait) const {
    spawn_into(job, as_task(std::move(wait)));
  }

  [[nodiscard]] detail::ClockState& state() const { return *state_; }

  friend bool operator==(const Clock& a, const Clock& b) { return a.state_.get() == b.state_.get(); }

private:
  detail::Ref<detail::ClockState> state_;
};

namespace detail {

class ClockQuery final : public Wait {
public:
  static bool start() { return true; }
  Clock result() { return Clock{clock()}; }
  [[nodiscard]] std::string describe() const override { return "its clock"; }
};

/// Moves the awaiting task to another clock, which the task must keep alive.
class ClockSwitch final : public Wait {
public:
  explicit ClockSwitch(ClockState* target) : target_(target) {}
  bool start();
  void result() {}
  [[nodiscard]] std::string describe() const override { return "another clock"; }

private:
  ClockState* target_;
};

}  // namespace detail

/// Gives the awaiting task's clock, without suspending.
inline auto this_clock() { return make_wait<detail::ClockQuery>(); }

/// Awaits `awaitable`, and all that it awaits, on `clock` instead of the awaiter's.
template <Awaitable A>
Task<ResultOf<A>> on(Clock clock, A awaitable) {
  co_await make_wait<detail::ClockSwitch>(&clock.state());
  co_return co_await std::move(awaitable);
}

}  // namespace tickweave
