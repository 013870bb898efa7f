#pragma once

#include <cmath>
#include <tickweave/core/color.hpp>
#include <tickweave/core/geometry.hpp>
#include <tickweave/coro/clock.hpp>
#include <tickweave/coro/detail/leftover.hpp>
#include <tickweave/coro/time_waits.hpp>

namespace tickweave {

// clang-format off
enum class Ease : std::uint8_t {
  linear,
  in_quad, out_quad, in_out_quad,
  in_cubic, out_cubic, in_out_cubic,
  in_quart, out_quart, in_out_quart,
  in_quint, out_quint, in_out_quint,
  in_sine, out_sine, in_out_sine,
  in_expo, out_expo, in_out_expo,
  in_circ, out_circ, in_out_circ,
  in_back, out_back, in_out_back,
  in_elastic, out_elastic, in_out_elastic,
  in_bounce, out_bounce, in_out_bounce,
};
// clang-format on

/// How far along a tween is at `time`, from 0 to 1. Exactly 0 and 1 at the ends; back and elastic overshoot between.
[[nodiscard]] double ease(Ease easing, double time);

/// The value `part` of the way from `from` to `to`. Integers are rounded, and stay within their type.
/// Declare a `mix` beside your own type to tween that.
template <Number T>
[[nodiscard]] T mix(T from, T to, double part) {
  const double mixed = maths::lerp(static_cast<double>(from), static_cast<double>(to), part);
  if constexpr (std::is_integral_v<T>) {
    using Limits = std::numeric_limits<T>;
    if (mixed >= static_cast<double>(Limits::max())) return Limits::max();
    return mixed <= static_cast<double>(Limits::min()) ? Limits::min() : static_cast<T>(std::round(mixed));
  } else {
    return static_cast<T>(mixed);
  }
}

[[nodiscard]] inline Vec2 mix(Vec2 from, Vec2 to, double part) {
  return {mix(from.x, to.x, part), mix(from.y, to.y, part)};
}

[[nodiscard]] Point mix(Point from, Point to, double part);

/// Weighs each colour by its alpha, so that fading to colors::clear does not darken.
[[nodiscard]] Color mix(Color from, Color to, double part);

namespace detail {

/// Where a tween is when `passed` of its `time` has.
template <class T>
[[nodiscard]] T tweened(const T& from, const T& to, Ease easing, Duration passed, Duration time) {
  return passed < time ? mix(from, to, ease(easing, to_seconds(passed) / to_seconds(time))) : to;
}

/// A tween that reads its start with `target.start()`, and writes with `target.set(value)`.
template <class T, class Target>
Task<> tween_of(Target target, T to, Duration time, Ease easing) {
  const T from = target.start();
  const Leftover chain = co_await leftover();
  Duration passed = chain.take();
  for (bool moved = passed > Duration{}; passed < time; moved = true) {
    if (moved) target.set(tweened(from, to, easing, passed, time));
    const Duration step = co_await next_tick();
    passed = later(passed, step);
  }
  target.set(std::move(to));
  chain.leave(time > Duration{} ? passed - time : passed);
}

template <class T>
struct TweenedValue {
  [[nodiscard]] const T& start() const { return *value; }
  void set(T to) const { *value = std::move(to); }
  T* value;
};

}  // namespace detail

/// Moves `value` from what it is when the tween starts to `to`, once per tick of the task's clock. It ends on exactly
/// `to`; with no time, at once. If it is cancelled, `value` stays where it is.
/// One that follows another tween or an animation in the same tick takes over the time that was left of that tick.
template <class T>
Task<> tween(T& value, std::type_identity_t<T> to, AnyDuration time, Ease easing = Ease::linear) {
  return detail::tween_of<T>(detail::TweenedValue<T>{&value}, std::move(to), time, easing);
}

}  // namespace tickweave
