#pragma once

#include <cmath>
#include <cstdint>
#include <tickweave/core/maths.hpp>
#include <tickweave/core/result.hpp>
#include <type_traits>

namespace tickweave {

/// Division that rounds down, on both sides of zero. Throws Misuse unless `by` is positive.
[[nodiscard]] constexpr int floor_divide(int value, int by) {
  if (by <= 0) throw Misuse{"floor_divide needs a positive divisor"};
  return (value / by) - (value % by < 0 ? 1 : 0);
}

/// A pixel or a tile. x grows to the right and y downwards.
struct Point {
  static constexpr bool pass_by_value = true;

  int x = 0;
  int y = 0;

  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
  friend constexpr Point operator*(Point a, int factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr bool operator==(Point, Point) = default;
  void sync(auto& archive) { archive("x", x, "y", y); }
};

struct Size {
  static constexpr bool pass_by_value = true;

  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr std::int64_t area() const { return std::int64_t{width} * height; }
  friend constexpr bool operator==(Size, Size) = default;
  void sync(auto& archive) { archive("width", width, "height", height); }
};

template <class T>
concept Number = std::is_arithmetic_v<T>;

/// A position or direction in fractions of a pixel.
struct Vec2 {
  static constexpr bool pass_by_value = true;

  /// Positions further than this from the origin count as this far when they become pixels.
  static constexpr float reach = 0x1p28F;

  float x = 0;
  float y = 0;

  constexpr Vec2() = default;
  constexpr Vec2(Number auto across, Number auto down) : x(static_cast<float>(across)), y(static_cast<float>(down)) {}
  constexpr Vec2(Point point) : Vec2(point.x, point.y) {}

  [[nodiscard]] float length() const { return maths::length(x, y); }

  /// The same direction with length one, or zero if there is no direction.
  [[nodiscard]] Vec2 unit() const {
    const float size = length();
    return size > 0 ? Vec2{x / size, y / size} : Vec2{};
  }

  /// The nearest pixel. Halves round up on both sides of zero, so that moving things keep their distances.
  [[nodiscard]] constexpr Point rounded() const { return {nearest(x), nearest(y)}; }

  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, Number auto factor) {
    return {a.x * static_cast<float>(factor), a.y * static_cast<float>(factor)};
  }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
  void sync(auto& archive) { archive("x", x, "y", y); }

private:
  static constexpr int nearest(float value) {
    if (!(value > -reach && value < reach)) return static_cast<int>(value > 0 ? reach : -reach);
    const float raised = value + 0.5F;
    const int whole = static_cast<int>(raised);
    return static_cast<float>(whole) > raised ? whole - 1 : whole;
  }
};

/// The pixels from (x, y) up to, but not including, (right(), bottom()).
struct Rect {
  static constexpr bool pass_by_value = true;

  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] static constexpr Rect at(Point corner, Size size) {
    return {corner.x, corner.y, size.width, size.height};
  }
  [[nodiscard]] static constexpr Rect of(Size size) { return at({}, size); }

  [[nodiscard]] constexpr int right() const { return x + width; }
  [[nodiscard]] constexpr int bottom() const { return y + height; }
  [[nodiscard]] constexpr Point corner() const { return {x, y}; }
  [[nodiscard]] constexpr Point centre() const { return {x + (width / 2), y + (height / 2)}; }
  [[nodiscard]] constexpr Size size() const { return {width, height}; }
  [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] constexpr Rect moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
  [[nodiscard]] constexpr Rect grown(int by) const { return {x - by, y - by, width + (2 * by), height + (2 * by)}; }
  [[nodiscard]] constexpr bool contains(Point p) const {
    return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
  }
  [[nodiscard]] constexpr bool overlaps(Rect other) const { return !(*this & other).empty(); }

  /// The pixels in both.
  friend constexpr Rect operator&(Rect a, Rect b) {
    const int left = most(a.x, b.x);
    const int top = most(a.y, b.y);
    const std::int64_t across = least(std::int64_t{a.x} + a.width, std::int64_t{b.x} + b.width) - left;
    const std::int64_t down = least(std::int64_t{a.y} + a.height, std::int64_t{b.y} + b.height) - top;
    return across > 0 && down > 0 ? Rect{left, top, static_cast<int>(across), static_cast<int>(down)} : Rect{};
  }

  /// The smallest rectangle around both.
  friend constexpr Rect operator|(Rect a, Rect b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    const int left = least(a.x, b.x);
    const int top = least(a.y, b.y);
    return {left, top, most(a.right(), b.right()) - left, most(a.bottom(), b.bottom()) - top};
  }

  friend constexpr bool operator==(Rect, Rect) = default;
  void sync(auto& archive) { archive("x", x, "y", y, "width", width, "height", height); }

private:
  // std::min and std::max would bring <algorithm> into every file of a game.
  template <class T>
  static constexpr T least(T a, T b) {
    return a < b ? a : b;
  }
  static constexpr int most(int a, int b) { return a > b ? a : b; }
};

}  // namespace tickweave
