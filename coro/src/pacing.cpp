#include <tickweave/coro/pacing.hpp>

namespace tickweave {

Periodic::Periodic(AnyDuration period) : period_(period) {
  if (period_ <= Duration{}) throw Misuse{"a period must be longer than zero"};
}

bool Periodic::BeatWait::start() {
  detail::ClockState& state = clock();
  state.wake();
  if (!beats_->last_) beats_->last_ = state.now;
  deadline_ = later(*beats_->last_, beats_->period_);
  if (deadline_ <= state.now && deadline_ != Duration::max()) return true;
  state.delay(*this, deadline_ - state.now);
  return false;
}

void Budget::begin(std::int64_t tick) {
  if (tick == tick_) return;
  tick_ = tick;
  spent_ = 0;
  if (timed_) began_ = std::chrono::steady_clock::now();
}

bool Budget::SpendWait::start() {
  Budget& budget = *budget_;
  budget.begin(clock().runtime->ticks);
  const std::int64_t needed =
      budget.timed_ ? to_duration(std::chrono::steady_clock::now() - budget.began_).count() : budget.spent_ + cost_;
  if (budget.spent_ == 0 || needed <= budget.share_) return true;
  clock().join(&detail::ClockState::next_tick, *this);
  return false;
}

void Budget::SpendWait::result() {
  budget_->begin(clock().runtime->ticks);
  budget_->spent_ += cost_;
}

}  // namespace tickweave
