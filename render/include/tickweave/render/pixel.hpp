#pragma once

#include <bit>
#include <cstdint>
#include <tickweave/core/color.hpp>

namespace tickweave {

/// a * b / 255, rounded to the nearest. All blending uses this, so every CPU gives the same picture.
[[nodiscard]] constexpr std::uint8_t multiply(std::uint8_t a, std::uint8_t b) {
  return static_cast<std::uint8_t>((((unsigned{a} * b) + 128U) * 257U) >> 16U);
}

/// A colour premultiplied by its alpha, as canvases store it. No channel exceeds `a`.
struct alignas(4) Pixel {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  constexpr Pixel() = default;
  constexpr Pixel(Color color)
      : r(multiply(color.r, color.a)), g(multiply(color.g, color.a)), b(multiply(color.b, color.a)), a(color.a) {}

  [[nodiscard]] constexpr Color color() const {
    const auto straight = [this](unsigned channel) {
      return static_cast<std::uint8_t>(channel >= a ? 255U : ((channel * 255U) + (a / 2U)) / a);
    };
    return a == 0 ? colors::clear : Color{straight(r), straight(g), straight(b), a};
  }

  friend constexpr bool operator==(Pixel x, Pixel y) {
    return std::bit_cast<std::uint32_t>(x) == std::bit_cast<std::uint32_t>(y);
  }
};

}  // namespace tickweave
