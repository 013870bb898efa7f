#pragma once

#include <tickweave/coro/task.hpp>

namespace tickweave {
namespace detail {

/// Waits for one of a clock's once-per-tick phases, and gives the clock's step.
template <PhaseQueue ClockState::* Phase>
class PhaseWait final : public Wait {
public:
  void start() { clock().join(Phase, *this); }
  Duration result() { return clock().step; }
  [[nodiscard]] std::string describe() const override {
    return Phase == &ClockState::late ? "the late phase" : "the next tick";
  }
};

/// Awaited directly, rather than through a combinator, it needs no Wait: the frame itself joins the queue.
template <PhaseQueue ClockState::* Phase>
class Awaiter<PhaseWait<Phase>> : public std::suspend_always {
public:
  Awaiter(Frame& frame, const auto& /*awaitable*/) : frame_(&frame) {}

  void await_suspend(std::coroutine_handle<> /*handle*/,
                     std::source_location site = std::source_location::current()) const {
    Frame& frame = *frame_;
    frame.site = site;  // The inspector knows how long it has waited from its clock.
    frame.clock->join(Phase, frame);
  }

  Duration await_resume() const { return frame_->clock->step; }

private:
  Frame* frame_;
};

class TickEndWait final : public Wait {
public:
  void start() { clock().runtime->tick_end.push(*this); }
  void result() {}
  [[nodiscard]] std::string describe() const override { return "the end of the tick"; }
};

class DelayWait : public Wait {
public:
  explicit DelayWait(Duration time) : time_(time) {}

  void start() { clock().delay(*this, time_); }
  void result() {}
  [[nodiscard]] std::string describe() const override;
  [[nodiscard]] Duration time() const { return time_; }

protected:
  Duration time_;
};

class [[nodiscard("a wait does nothing until it is awaited")]] Delay {
public:
  explicit Delay(Duration length) : time(length) {}
  [[nodiscard]] DelayWait make() const { return DelayWait{time}; }

  Duration time;
};

/// Likewise, a frame joins the timer wheel itself.
template <>
class Awaiter<DelayWait> : public std::suspend_always {
public:
  template <class A>
  Awaiter(Frame& frame, A& awaitable) {
    if constexpr (std::is_same_v<A, Delay>) {
      frame.clock->delay(frame, awaitable.time);
    } else {
      frame.clock->delay(frame, std::move(awaitable).make().time());
    }
  }

  template <class P>
  void await_suspend(std::coroutine_handle<P> handle,
                     std::source_location site = std::source_location::current()) const {
    handle.promise().note(site);
  }
};

template <class Predicate>
class UntilWait final : public Condition {
public:
  explicit UntilWait(Predicate predicate) : predicate_(std::move(predicate)) {}

  bool start() {
    if (holds()) return true;
    poll_from_now();
    return false;
  }

  void result() {}
  bool holds() override { return static_cast<bool>(predicate_()); }
  [[nodiscard]] std::string describe() const override { return "a condition"; }

private:
  Predicate predicate_;
};

class ForeverWait final : public Wait {
public:
  void start() {}
  void result() {}
  [[nodiscard]] std::string describe() const override { return "nothing, for ever"; }
};

}  // namespace detail

/// Resumes in the next tick, and gives the time that the task's clock moved in it.
inline auto next_tick() { return make_wait<detail::PhaseWait<&detail::ClockState::next_tick>>(); }

/// Resumes in the first later tick by which `time` has passed on the task's clock. Earlier deadlines resume first, and
/// equal ones in the order they began. Zero or less is next_tick().
template <class Rep = Duration::rep, class Period = Duration::period>
detail::Delay delay(std::chrono::duration<Rep, Period> time) {
  return detail::Delay{to_duration(time)};
}

/// Goes on at once if `predicate()` is true. Otherwise polls it in each tick, after the log entries.
template <class Predicate>
  requires std::invocable<std::decay_t<Predicate>&>
auto until(Predicate&& predicate) {
  return make_wait<detail::UntilWait<std::decay_t<Predicate>>>(std::forward<Predicate>(predicate));
}

/// Resumes in the late phase, after everything has moved: of this tick if that is still to come. Gives the clock's
/// step.
inline auto late() { return make_wait<detail::PhaseWait<&detail::ClockState::late>>(); }

/// Resumes after the late phase, paused or not. This is where a task may save or load the game.
inline auto tick_end() { return make_wait<detail::TickEndWait>(); }

/// Never resumes. It keeps a task's locals alive until the task is cancelled.
inline auto forever() { return make_wait<detail::ForeverWait>(); }

}  // namespace tickweave
