#pragma once

#include <tickweave/coro/clock.hpp>
#include <tickweave/coro/combinators.hpp>

namespace tickweave {
namespace detail {

class SkippedWait final : public Wait {
public:
  bool start() {
    clock().wake();
    if (!clock().skipping()) clock().skip_waiters.push(*this);
    return !queued();
  }
  void result() {}
  [[nodiscard]] std::string describe() const override { return "a skip"; }
};

/// Ends the fast-forward with the scene, for anything that was spawned on its clock and outlives it.
class Skip {
public:
  explicit Skip(ClockState& clock) : clock_(clock) {
    clock.wake();
    clock.skip_asked = true;
  }
  Skip(const Skip&) = delete;
  Skip& operator=(const Skip&) = delete;
  ~Skip() { clock_->skip_asked = false; }

private:
  Ref<ClockState> clock_;
};

template <class A>
Task<> skip_on(A trigger, Clock clock) {
  co_await std::move(trigger);
  const Skip skip{clock.state()};
  co_await forever();
}

}  // namespace detail

/// Plays `scene`. Once `trigger` completes, the scene's time is fast-forwarded: its delays, tweens and per-tick loops
/// all run, in their usual order, so it reaches the same end state, up to a minute of animation per tick.
/// Waits for input and events are not skipped; race them with skipped() where they should be.
template <Awaitable Scene, Awaitable Trigger>
Task<ResultOf<Scene>> skippable(Scene scene, Trigger trigger) {
  const Clock outer = co_await this_clock();
  const Clock clock = outer.child();
  auto ended = co_await race(on(clock, std::move(scene)), detail::skip_on(std::move(trigger), clock));
  if constexpr (!std::is_void_v<ResultOf<Scene>>) co_return std::get<0>(std::move(ended));
}

/// Completes once the cutscene that this task is part of is being skipped.
inline auto skipped() { return make_wait<detail::SkippedWait>(); }

}  // namespace tickweave
