#pragma once

// The steps of a behaviour that do something in each tick. They neither resume it nor add to its journal until they
// end.

#include <tickweave/core/text.hpp>
#include <tickweave/coro/tween.hpp>
#include <tickweave/gameplay/script/detail/behaviour_waits.hpp>

namespace tickweave::detail {

template <Deed What, class Call, class Ending = StepEnding<std::invoke_result_t<Call&, Duration>>>
class EachTickStep : public Recurring, public StepBasics<What, typename Ending::Result> {
public:
  explicit EachTickStep(Call call) : call_(std::move(call)) {}

  void join() { recur_in(What == Deed::each_late ? &ClockState::each_late : &ClockState::each_tick); }
  bool recur(Duration step) override {
    return outcome_.take([&] { return call_(step); });
  }
  auto result() { return outcome_.result(); }
  [[nodiscard]] std::string describe() const override { return "the end of its work in each tick"; }

private:
  Call call_;
  [[no_unique_address]] Ending outcome_;
};

/// A step that lasts for some time, and shares leftover time with those before and after it as a tween does.
/// A class that derives from it has `void advance(Duration step)`, whose steps add up to exactly that time.
class TimedStep : public Recurring {
public:
  explicit TimedStep(Duration time) : time_(std::max(time, Duration{})) { left = time_; }

  void join() { recur_in(&ClockState::each_tick); }
  void result() {}
  [[nodiscard]] std::string describe() const override { return "its time, " + to_text(left) + " left"; }

protected:
  /// True if that was its last step. `left` is then zero, or less by the time that was left over.
  bool take_step(this auto& self, Duration step) {
    const Duration used = std::min(step, self.left);
    self.left -= step;
    self.advance(used);
    return self.left <= Duration{};
  }

  bool begin_timing(Mind& mind) {
    const Duration already = Leftover{frame(), mind.runner->leftover}.take();
    return (already > Duration{} || time_ == Duration{}) && recur(already);
  }

  void leave_leftover(Mind& mind) { Leftover{frame(), mind.runner->leftover}.leave(-left); }

  [[nodiscard]] Duration passed() const { return time_ - std::max(left, Duration{}); }

  /// A save has the time that has passed, so that a patch can change the length.
  template <class... More>
  void sync_timing(Archive& archive, std::uint64_t& place, More&... more) {
    ByHand timing{[this](Wire& wire) {
      std::int64_t count = passed().count();
      wire.duration(count, nanosecond);
      left = time_ - std::clamp(Duration{count}, Duration{}, time_);
    }};
    Values::members(archive, place, timing, more...);
  }

  Duration time_;
};

template <class Call>
class DuringStep : public TimedStep, public StepBasics<Deed::during> {
public:
  DuringStep(Duration time, Call call) : TimedStep(time), call_(std::move(call)) {}

  bool begin(Mind& mind) { return begin_timing(mind); }
  bool recur(Duration step) final { return take_step(step); }
  void advance(Duration step) { call_(step); }
  void end(Mind& mind) { leave_leftover(mind); }
  void sync_progress(Archive& archive, std::uint64_t& place) { sync_timing(archive, place); }

private:
  Call call_;
};

/// Of a member of the world or the actor. Those are saved as they are now, so it saves where it started from.
template <class T>
class TweenStep : public TimedStep, public StepBasics<Deed::tween, T> {
public:
  TweenStep(T* value, T to, Duration time, Ease easing) : TimedStep(time), to_(std::move(to)), easing_(easing) {
    subject = value;
  }

  bool begin(Mind& mind) {
    from_ = value();
    return begin_timing(mind);
  }
  bool recur(Duration step) final { return take_step(step); }
  void advance(Duration /*step*/) { value() = tweened(from_, to_, easing_, passed(), time_); }
  void end(Mind& mind) { leave_leftover(mind); }
  void sync_progress(Archive& archive, std::uint64_t& place) { sync_timing(archive, place, from_); }

private:
  [[nodiscard]] T& value() const { return *static_cast<T*>(subject); }

  T from_{};
  T to_;
  Ease easing_;
};

/// Sets one of the behaviour's locals from the time that has passed, with `show(passed, time)`. A local is not saved,
/// so a re-run shows it too: as it was under way, or at its end.
template <Deed What, class Show>
class LocalStep : public TimedStep, public StepBasics<What> {
public:
  static constexpr bool writes_local = true;

  LocalStep(Duration time, Show show) : TimedStep(time), show_(std::move(show)) {}

  bool begin(Mind& mind) {
    advance({});
    return begin_timing(mind);
  }
  bool recur(Duration step) final { return take_step(step); }
  void advance(Duration /*step*/) { show_(passed(), time_); }
  void end(Mind& mind) { leave_leftover(mind); }
  void sync_progress(Archive& archive, std::uint64_t& place) { sync_timing(archive, place); }

  void take_up(Mind& /*mind*/) { advance({}); }

  void pass_over() { show_(time_, time_); }

private:
  Show show_;
};

}  // namespace tickweave::detail
