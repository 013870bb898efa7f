#pragma once

// The steps of a behaviour that do something in each tick. They neither resume it nor add to its journal until they
// end.

#include <tickweave/core/text.hpp>
#include <tickweave/coro/tween.hpp>
#include <tickweave/gameplay/script/detail/behaviour_waits.hpp>

namespace tickweave::detail {

template <Deed What, class Call, class Ending = Outcome<std::invoke_result_t<Call&, Duration>>>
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
/// `Self` has `void advance(Duration step)`, whose steps add up to exactly that time.
template <class Self>
class TimedStep : public Recurring {
public:
  bool begin_timing(Mind& mind) {
    const Duration already = Leftover{frame(), mind.runner->leftover}.take();
    return (already > Duration{} || time_ == Duration{}) && TimedStep::recur(already);
  }

  void join() { recur_in(&ClockState::each_tick); }

  bool recur(Duration step) final {
    const Duration left = time_ - passed_;
    if (step < left) [[likely]] {
      passed_ += step;
      static_cast<Self*>(this)->advance(step);
      return false;
    }
    passed_ = time_;
    static_cast<Self*>(this)->advance(left);
    passed_ = later(time_, step - left);
    return true;
  }

  void result() {}
  [[nodiscard]] std::string describe() const override { return "its time, " + to_text(time_ - passed_) + " left"; }

protected:
  void leave_leftover(Mind& mind) { Leftover{frame(), mind.runner->leftover}.leave(passed_ - time_); }

  /// A patch may have shortened it.
  void fit_time() { passed_ = std::clamp(passed_, Duration{}, time_); }

  Duration passed_{};
  Duration time_;

private:
  friend Self;
  explicit TimedStep(Duration time) : time_(std::max(time, Duration{})) {}
};

template <class Call>
class DuringStep : public TimedStep<DuringStep<Call>>, public StepBasics<Deed::during> {
public:
  DuringStep(Duration time, Call call) : TimedStep<DuringStep>(time), call_(std::move(call)) {}

  bool begin(Mind& mind) { return this->begin_timing(mind); }
  void advance(Duration step) { call_(step); }
  void end(Mind& mind) { this->leave_leftover(mind); }
  auto progress() { return std::tie(this->passed_); }
  void take_up(Mind& /*mind*/) { this->fit_time(); }

private:
  Call call_;
};

/// Of a member of the world or the actor. Those are saved as they are now, so it saves where it started from.
template <class T>
class TweenStep : public TimedStep<TweenStep<T>>, public StepBasics<Deed::tween, T> {
public:
  TweenStep(T* value, T to, Duration time, Ease easing)
      : TimedStep<TweenStep>(time), value_(value), to_(std::move(to)), easing_(easing) {}

  bool begin(Mind& mind) {
    from_ = *value_;
    return this->begin_timing(mind);
  }
  void advance(Duration /*step*/) { *value_ = tweened(from_, to_, easing_, this->passed_, this->time_); }
  void end(Mind& mind) { this->leave_leftover(mind); }
  auto progress() { return std::tie(this->passed_, from_); }
  void take_up(Mind& /*mind*/) { this->fit_time(); }

private:
  T* value_;
  T from_{};
  T to_;
  Ease easing_;
};

/// Sets one of the behaviour's locals from the time that has passed, with `show(passed, time)`. A local is not saved,
/// so a re-run shows it too: as it was under way, or at its end.
template <Deed What, class Show>
class LocalStep : public TimedStep<LocalStep<What, Show>>, public StepBasics<What> {
public:
  static constexpr bool writes_local = true;

  LocalStep(Duration time, Show show) : TimedStep<LocalStep>(time), show_(std::move(show)) {}

  bool begin(Mind& mind) {
    advance({});
    return this->begin_timing(mind);
  }
  void advance(Duration /*step*/) { show_(this->passed_, this->time_); }
  void end(Mind& mind) { this->leave_leftover(mind); }
  auto progress() { return std::tie(this->passed_); }

  void take_up(Mind& /*mind*/) {
    this->fit_time();
    advance({});
  }

  void pass_over() { show_(this->time_, this->time_); }

private:
  Show show_;
};

}  // namespace tickweave::detail
