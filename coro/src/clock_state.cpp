#include <algorithm>
#include <cmath>
#include <tickweave/core/text.hpp>
#include <tickweave/coro/detail/runtime.hpp>

namespace tickweave::detail {
namespace {

// `time` at `speed`. `carry` takes in what an earlier rounding left over, and gives back what this one does.
Duration scaled(Duration time, double speed, double& carry) {
  if (speed == 1) return time;
  const double exact = (static_cast<double>(time.count()) * speed) + carry;
  const Duration rounded = std::max(to_duration(std::chrono::duration<double, std::nano>{exact}), Duration{});
  carry = rounded == Duration::max() ? 0 : exact - static_cast<double>(rounded.count());
  return rounded;
}

// Only with such numbers does one long step round exactly as many short ones do.
bool in_sixteenths(double number) { return std::floor(number * 16) == number * 16; }

}  // namespace

ClockState::ClockState(Runtime& owner, ClockState* source, const ClockOptions& options)
    : runtime(owner),
      stamp(&owner.stamp),
      now(options.start),
      last_ran(owner.stamp),
      serial(owner.next_order++),
      turn(options.turn),
      own_beat(options.own_beat) {
  if (source == nullptr || own_beat) keep_awake();
  if (source == nullptr) return;
  parent = *source;
  parent->keep_awake();
}

ClockState::~ClockState() {
  if (asleep_) --parent->sleepers;
  if (parent) --parent->reasons_to_stay_awake_;
}

void ClockState::advance(Duration source_step, double speed) {
  last_ran = *stamp;
  step = scaled(source_step, speed, carry);
  now = later(now, step);
  next_tick.flip();
}

void ClockState::advance_on_own_beat(TickRate rate) {
  double speed = 1;
  for (const ClockState* clock = this; clock != nullptr; clock = clock->parent.get()) speed *= clock->scale;
  advance(rate.step_at(now), speed);
}

bool ClockState::try_to_sleep() noexcept {
  if (reasons_to_stay_awake_ > 0 || skip_asked) return false;
  if (pauses == 0) {
    const bool per_tick = !next_tick.due().empty() || needs_every_tick();
    if (per_tick || !skip_waiters.empty() || !in_sixteenths(scale) || !in_sixteenths(carry)) return false;
  }
  if (pauses == 0 && !timers.empty()) {
    if (timers.earliest() <= now) return false;
    // A little early does no harm, so rounding errs that way.
    const double gap = static_cast<double>((timers.earliest() - now).count() - 2) * (1 - 1e-9);
    const Duration wait =
        scale > 0 ? to_duration(std::chrono::duration<double, std::nano>{gap / scale}) : Duration::max();
    constexpr int fewest_ticks = 4;  // Sleeping and waking costs about that many.
    if (wait / fewest_ticks <= parent->step) return false;
    if (!parent->alarms_) parent->alarms_ = std::make_unique<TimerWheel>();
    parent->alarms_->add(alarm_, later(parent->now, wait));
  }
  ++parent->sleepers;
  slept_at_ = parent->now;
  slept_in_tick_ = runtime->ticks;
  return asleep_ = true;
}

Duration ClockState::time_asleep() const {
  double unchanged = carry;
  return pauses > 0 ? now : later(now, scaled(parent->now - slept_at_, scale, unchanged));
}

void ClockState::catch_up() noexcept {
  asleep_ = false;
  --parent->sleepers;
  WaitQueue::remove(alarm_);
  running = pauses == 0 && parent->running;
  const Duration missed = parent->now - slept_at_;
  if (pauses == 0 && (missed > Duration{} || slept_in_tick_ != runtime->ticks)) {
    // The parent's latest step is taken apart from the others, so that `step` is right.
    const Duration latest = std::min(parent->step, missed);
    advance(missed - latest);
    advance(latest);
  }
  runtime->add_awake(*this);
}

void ClockState::wake_and_join(PhaseQueue ClockState::* phase, Link& wait) noexcept {
  catch_up();
  (this->*phase).push(wait);
}

std::string ClockState::describe(const Link& wait) const {
  if (in_phase(wait)) return late.has(wait) ? "the late phase" : "the next tick";
  return "a delay, " + to_text(std::max(TimerWheel::deadline_of(wait) - time(), Duration{})) + " left";
}

}  // namespace tickweave::detail
