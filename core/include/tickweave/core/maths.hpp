#pragma once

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

/// `from + (to - from) * part`, which a compiler could otherwise fuse into one operation that rounds differently.
[[nodiscard]] double lerp(double from, double to, double part);

/// `sqrt(x * x + y * y)`, likewise.
[[nodiscard]] float length(float x, float y);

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
