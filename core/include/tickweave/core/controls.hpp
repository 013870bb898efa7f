#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace tickweave {

// Replays and saved bindings store these values, so new ones go at the end of their enum.

// clang-format off
enum class Key : std::uint8_t {
  a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  num0, num1, num2, num3, num4, num5, num6, num7, num8, num9,
  f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  numpad0, numpad1, numpad2, numpad3, numpad4, numpad5, numpad6, numpad7, numpad8, numpad9,
  left, right, up, down, space, enter, escape, tab, backspace, insert, del, home, end, page_up, page_down,
  left_shift, right_shift, left_control, right_control, left_alt, right_alt, left_system, right_system,
  minus, equal, left_bracket, right_bracket, backslash, semicolon, apostrophe, grave, comma, period, slash,
  add, subtract, multiply, divide, menu, pause,
};

/// A notch of the wheel is a press and a release.
enum class MouseButton : std::uint8_t { left, right, middle, back, forward, wheel_up, wheel_down };

/// Face buttons are named by position. Pushing the left stick past half way presses a `stick_` direction.
enum class PadButton : std::uint8_t {
  south, east, west, north, left_shoulder, right_shoulder, select, start,
  left, right, up, down, stick_left, stick_right, stick_up, stick_down,
};
// clang-format on

/// The key `steps` places after `first`, for runs such as letters and digits.
[[nodiscard]] constexpr Key key_after(Key first, int steps) {
  return static_cast<Key>(static_cast<int>(first) + steps);
}

/// Anything that can be pressed: a key, a mouse button or a gamepad button.
class Control {
public:
  static constexpr bool pass_by_value = true;

  static constexpr std::size_t code_count = 256;

  constexpr Control(Key key = Key::a) : code_(static_cast<std::uint8_t>(key)) {}
  constexpr Control(MouseButton button) : code_(static_cast<std::uint8_t>(first_mouse + static_cast<int>(button))) {}
  constexpr Control(PadButton button) : code_(static_cast<std::uint8_t>(first_pad + static_cast<int>(button))) {}

  /// The control with this name(), if there is one.
  [[nodiscard]] static std::optional<Control> named(std::string_view name);

  [[nodiscard]] static constexpr Control from_code(std::uint8_t code) { return static_cast<Key>(code); }

  /// Such as `space`, `mouse_left` or `pad_south`.
  [[nodiscard]] std::string_view name() const;

  [[nodiscard]] constexpr std::uint8_t code() const { return code_; }
  [[nodiscard]] constexpr bool is_key() const { return code_ < first_mouse; }
  [[nodiscard]] constexpr bool is_pad() const { return code_ >= first_pad; }

  friend constexpr bool operator==(Control, Control) = default;
  void sync(auto& archive) { archive("code", code_); }

private:
  static constexpr int first_mouse = 192;
  static constexpr int first_pad = 208;

  std::uint8_t code_;
};

}  // namespace tickweave
