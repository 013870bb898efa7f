#include <array>
#include <tickweave/core/controls.hpp>

namespace tickweave {
namespace {

// clang-format off
constexpr std::array key_names{
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v",
    "w", "x", "y", "z", "num0", "num1", "num2", "num3", "num4", "num5", "num6", "num7", "num8", "num9", "f1", "f2",
    "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12", "numpad0", "numpad1", "numpad2", "numpad3",
    "numpad4", "numpad5", "numpad6", "numpad7", "numpad8", "numpad9", "left", "right", "up", "down", "space",
    "enter", "escape", "tab", "backspace", "insert", "del", "home", "end", "page_up", "page_down", "left_shift",
    "right_shift", "left_control", "right_control", "left_alt", "right_alt", "left_system", "right_system", "minus",
    "equal", "left_bracket", "right_bracket", "backslash", "semicolon", "apostrophe", "grave", "comma", "period",
    "slash", "add", "subtract", "multiply", "divide", "menu", "pause",
};
static_assert(key_names.size() == static_cast<std::size_t>(Key::pause) + 1);

constexpr std::array mouse_names{
    "mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward", "mouse_wheel_up",
    "mouse_wheel_down",
};
static_assert(mouse_names.size() == static_cast<std::size_t>(MouseButton::wheel_down) + 1);

constexpr std::array pad_names{
    "pad_south", "pad_east", "pad_west", "pad_north", "pad_left_shoulder", "pad_right_shoulder", "pad_select",
    "pad_start", "pad_left", "pad_right", "pad_up", "pad_down", "pad_stick_left", "pad_stick_right", "pad_stick_up",
    "pad_stick_down",
};
static_assert(pad_names.size() == static_cast<std::size_t>(PadButton::stick_down) + 1);
// clang-format on

constexpr std::string_view unknown = "unknown";

std::string_view name_in(const auto& names, int index) {
  return static_cast<std::size_t>(index) < names.size() ? names[static_cast<std::size_t>(index)] : unknown;
}

}  // namespace

std::string_view Control::name() const {
  if (is_key()) return name_in(key_names, code_);
  return is_pad() ? name_in(pad_names, code_ - first_pad) : name_in(mouse_names, code_ - first_mouse);
}

std::optional<Control> Control::named(std::string_view name) {
  if (name == unknown) return std::nullopt;
  for (std::size_t code = 0; code < code_count; ++code) {
    if (const Control control = from_code(static_cast<std::uint8_t>(code)); control.name() == name) return control;
  }
  return std::nullopt;
}

}  // namespace tickweave
