#pragma once

#include <cmath>
#include <concepts>

/// Functions that give the same bits on every platform, which those of <cmath> do not. Use them wherever the result
/// reaches the game's state. std::sqrt, std::fmod, std::floor and std::round are exact already.
/// Angles are in radians. Each result is within 3 units in the last place of the true one, unless it says otherwise.
namespace tickweave::maths {

/// Beyond a million radians the error grows with the angle, to 4e-17 times it. An infinite angle gives NaN.
[[nodiscard]] double sin(double angle);
[[nodiscard]] double cos(double angle);

/// The angle from the x axis to (x, y), from -pi to pi.
[[nodiscard]] double atan2(double y, double x);

/// 2 to the power of `exponent`.
[[nodiscard]] double exp2(double exponent);

// A compiler may fuse a product and a sum into one operation, which rounds differently. These two are compiled with
// your flags, so they pass their products through `volatile`.

/// `from + (to - from) * part`.
[[nodiscard]] inline double lerp(double from, double to, double part) {
  const volatile double moved = (to - from) * part;
  return from + moved;
}

/// `sqrt(x * x + y * y)`.
[[nodiscard]] inline float length(float x, float y) {
  const volatile float across = x * x;
  const volatile float down = y * y;
  return std::sqrt(across + down);
}

template <std::same_as<float> Float>
[[nodiscard]] float sin(Float angle) {
  return static_cast<float>(sin(double{angle}));
}

template <std::same_as<float> Float>
[[nodiscard]] float cos(Float angle) {
  return static_cast<float>(cos(double{angle}));
}

template <std::same_as<float> Float>
[[nodiscard]] float atan2(Float y, Float x) {
  return static_cast<float>(atan2(double{y}, double{x}));
}

template <std::same_as<float> Float>
[[nodiscard]] float exp2(Float exponent) {
  return static_cast<float>(exp2(double{exponent}));
}

}  // namespace tickweave::maths
