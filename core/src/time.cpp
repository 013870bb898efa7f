#include <cmath>
#include <stdexcept>
#include <tickweave/core/time.hpp>

namespace tickweave {
namespace {

constexpr std::int64_t kilosecond = 1'000'000'000'000;

std::int64_t to_millihertz(double per_second) {
  const bool in_range = per_second >= TickRate::slowest && per_second <= TickRate::fastest;
  if (!in_range) throw std::invalid_argument{"a tick rate must be between 0.001 and 1,000,000 ticks a second"};
  return std::llround(per_second * 1000);
}

}  // namespace

TickRate::TickRate(double per_second) : millihertz_(to_millihertz(per_second)) {}

Duration TickRate::time_of(std::int64_t ticks) const {
  // ticks * kilosecond / millihertz, split so that no product overflows.
  const std::int64_t rest = kilosecond % millihertz_;
  return Duration{(ticks * (kilosecond / millihertz_)) + (ticks / millihertz_ * rest) +
                  (ticks % millihertz_ * rest / millihertz_)};
}

Duration TickRate::step_at(Duration time) const {
  // The steps repeat every kilosecond. Within one, an estimate is off by at most a tick.
  time %= kilosecond;
  auto tick = static_cast<std::int64_t>(to_seconds(time) * per_second());
  while (time_of(tick + 1) <= time) ++tick;
  while (time_of(tick) > time) --tick;
  return step(tick);
}

}  // namespace tickweave
