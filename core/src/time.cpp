#include <cmath>
#include <stdexcept>
#include <tickweave/core/time.hpp>

namespace tickweave {
namespace {

std::int64_t to_millihertz(double per_second) {
  const bool in_range = per_second >= TickRate::slowest && per_second <= TickRate::fastest;
  if (!in_range) throw std::invalid_argument{"a tick rate must be between 0.001 and 1,000,000 ticks a second"};
  return std::llround(per_second * 1000);
}

}  // namespace

TickRate::TickRate(double per_second) : millihertz_(to_millihertz(per_second)) {}

Duration TickRate::time_of(std::int64_t ticks) const {
  // ticks * kilosecond / millihertz, split so that no product overflows.
  constexpr std::int64_t kilosecond = 1'000'000'000'000;
  const std::int64_t rest = kilosecond % millihertz_;
  return Duration{(ticks * (kilosecond / millihertz_)) + (ticks / millihertz_ * rest) +
                  (ticks % millihertz_ * rest / millihertz_)};
}

}  // namespace tickweave
