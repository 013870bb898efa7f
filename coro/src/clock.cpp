#include <algorithm>
#include <cmath>
#include <tickweave/coro/scheduler.hpp>
#include <tickweave/coro/time_waits.hpp>

namespace tickweave {
namespace detail {

bool ClockSwitch::start() {
  Frame& task = frame();
  if (target_->runtime.get() != &task.runtime()) throw Misuse{"a task cannot move to a clock of another scheduler"};
  if (task.awaiter == nullptr) {
    target_->retain();
    task.clock->release();
  }
  task.clock = target_;
  return true;
}

std::string DelayWait::describe() const { return queued() ? clock().describe(*this) : "a delay"; }

}  // namespace detail

bool ClockReading::valid() const {
  return now >= Duration{} && scale >= 0 && std::isfinite(scale) && std::isfinite(carry);
}

ClockReading Clock::reading() const {
  state_->wake();
  return {state_->now, state_->scale, state_->carry};
}

Clock Clock::child_with(const ClockOptions& options) const {
  if (options.start < Duration{}) throw Misuse{"a clock cannot start at a negative time"};
  return Clock{*state_->runtime->add_clock(state_.get(), options)};
}

void Clock::set(const ClockReading& reading) const {
  if (!reading.valid()) throw Misuse{"a clock cannot be set to a negative time or scale"};
  if (reading.now != now() && (!state_->timers.empty() || state_->sleepers > 0))
    throw Misuse{"a clock's time cannot be changed once it is in use"};
  set_scale(reading.scale);
  state_->now = reading.now;
  state_->carry = reading.carry;
}

void Clock::announce_outside_wait() const {
  if (const auto& handler = state_->runtime->on_outside_wait) handler(*this);
}

Pause Clock::pause() const {
  if (!state_->parent) throw Misuse{"the UI clock cannot be paused; pause a child of it"};
  return Pause{*state_};
}

void Clock::set_scale(double scale) const {
  if (!state_->parent) throw Misuse{"the UI clock cannot be scaled; scale a child of it"};
  if (!std::isfinite(scale) || scale < 0) throw Misuse{"a clock's scale must be finite and not negative"};
  state_->wake();
  state_->scale = scale;
}

Scheduler::Scheduler()
    : runtime_(detail::make_ref<detail::Runtime>()),
      ui_clock_(*runtime_->ui_clock),
      game_clock_(*runtime_->game_clock) {}

Scheduler::~Scheduler() { close(); }

void Scheduler::tick(AnyDuration elapsed) { runtime_->tick(elapsed, std::nullopt); }

void Scheduler::tick(TickRate rate, std::int64_t number) { runtime_->tick(rate.step(number), rate); }

}  // namespace tickweave
