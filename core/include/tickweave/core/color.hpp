#pragma once

#include <cstdint>

namespace tickweave {

/// An sRGB colour with straight (not premultiplied) alpha.
struct Color {
  static constexpr bool pass_by_value = true;

  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  /// An opaque colour from 0xRRGGBB.
  [[nodiscard]] static constexpr Color hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
  }

  [[nodiscard]] constexpr Color with_alpha(std::uint8_t alpha) const { return {r, g, b, alpha}; }

  friend constexpr bool operator==(Color, Color) = default;
  void sync(auto& archive) { archive("r", r, "g", g, "b", b, "a", a); }
};

namespace colors {
inline constexpr Color clear{0, 0, 0, 0};
inline constexpr Color black = Color::hex(0x000000);
inline constexpr Color white = Color::hex(0xffffff);
inline constexpr Color grey = Color::hex(0x808080);
inline constexpr Color red = Color::hex(0xff0000);
inline constexpr Color green = Color::hex(0x00ff00);
inline constexpr Color blue = Color::hex(0x0000ff);
inline constexpr Color gold = Color::hex(0xffd700);
}  // namespace colors

}  // namespace tickweave
