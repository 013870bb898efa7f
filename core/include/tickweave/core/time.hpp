#pragma once

#include <chrono>
#include <cstdint>
#include <type_traits>

namespace tickweave {

/// All engine time is integer nanoseconds. A point in time is the duration since its clock began.
using Duration = std::chrono::nanoseconds;

/// Converts any duration to the nearest nanosecond. Values out of range saturate, and NaN is zero.
template <class Rep, class Period>
[[nodiscard]] constexpr Duration to_duration(std::chrono::duration<Rep, Period> time) {
  using Scale = std::ratio_divide<Period, std::nano>;
  if constexpr (std::is_same_v<decltype(time), Duration>) {
    return time;
  } else if constexpr (std::is_integral_v<Rep> && Scale::den == 1) {
    constexpr std::int64_t most = Duration::max().count() / Scale::num;
    if (time.count() > 0 && static_cast<std::uint64_t>(time.count()) > static_cast<std::uint64_t>(most)) {
      return Duration::max();
    }
    const auto count = static_cast<std::int64_t>(time.count());
    return count < -most ? Duration::min() : Duration{count * Scale::num};
  } else {
    constexpr double limit = 9.2233720368547e18;
    const double count = static_cast<double>(time.count()) * Scale::num / Scale::den;
    if (count >= limit) return Duration::max();
    if (count <= -limit) return Duration::min();
    if (count > 0) return Duration{static_cast<std::int64_t>(count + 0.5)};  // NOLINT(*-incorrect-roundings)
    return count < 0 ? Duration{static_cast<std::int64_t>(count - 0.5)} : Duration{};
  }
}

/// A parameter that accepts any std::chrono duration, converted by to_duration().
struct AnyDuration : Duration {
  static constexpr bool pass_by_value = true;

  constexpr AnyDuration() : Duration{0} {}
  template <class Rep, class Period>
  constexpr AnyDuration(std::chrono::duration<Rep, Period> time) : Duration{to_duration(time)} {}
};

/// The time that is `span` after `time`, or Duration::max() if that lies beyond it.
[[nodiscard]] constexpr Duration later(Duration time, Duration span) {
  return time > Duration{} && span > Duration::max() - time ? Duration::max() : time + span;
}

[[nodiscard]] constexpr double to_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

[[nodiscard]] constexpr double to_milliseconds(Duration time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

/// Ticks per second, kept to a thousandth. Steps differ by up to 1 ns, so that their sum never drifts.
class TickRate {
public:
  static constexpr double slowest = 0.001;
  static constexpr double fastest = 1e6;

  /// Throws std::invalid_argument outside [slowest, fastest].
  TickRate(double per_second = 60);

  [[nodiscard]] double per_second() const { return static_cast<double>(millihertz_) / 1000; }

  /// The time that `ticks` ticks take.
  [[nodiscard]] Duration time_of(std::int64_t ticks) const;

  /// The length of tick number `tick`, counted from zero.
  [[nodiscard]] Duration step(std::int64_t tick) const {
    tick %= millihertz_;  // The steps repeat every kilosecond.
    return time_of(tick + 1) - time_of(tick);
  }

  /// The length of the tick that is under way at `time`.
  [[nodiscard]] Duration step_at(Duration time) const;

  friend bool operator==(TickRate, TickRate) = default;

private:
  std::int64_t millihertz_;
};

}  // namespace tickweave
