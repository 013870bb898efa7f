#include "translator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tickweave::detail {
namespace {

std::optional<Key> key_of(int code) {
  using Sf = sf::Keyboard::Key;
  struct Run {
    Sf first;
    Key key;
    int count = 1;
  };
  // clang-format off
  static constexpr auto runs = std::to_array<Run>({
      {Sf::A, Key::a, 26}, {Sf::Num0, Key::num0, 10}, {Sf::F1, Key::f1, 12}, {Sf::Numpad0, Key::numpad0, 10},
      {Sf::Left, Key::left, 4}, {Sf::Add, Key::add, 4}, {Sf::Space, Key::space}, {Sf::Enter, Key::enter},
      {Sf::Escape, Key::escape}, {Sf::Tab, Key::tab}, {Sf::Backspace, Key::backspace}, {Sf::Insert, Key::insert},
      {Sf::Delete, Key::del}, {Sf::Home, Key::home}, {Sf::End, Key::end}, {Sf::PageUp, Key::page_up},
      {Sf::PageDown, Key::page_down}, {Sf::LShift, Key::left_shift}, {Sf::RShift, Key::right_shift},
      {Sf::LControl, Key::left_control}, {Sf::RControl, Key::right_control}, {Sf::LAlt, Key::left_alt},
      {Sf::RAlt, Key::right_alt}, {Sf::LSystem, Key::left_system}, {Sf::RSystem, Key::right_system},
      {Sf::Hyphen, Key::minus}, {Sf::Equal, Key::equal}, {Sf::LBracket, Key::left_bracket},
      {Sf::RBracket, Key::right_bracket}, {Sf::Semicolon, Key::semicolon}, {Sf::Comma, Key::comma},
      {Sf::Period, Key::period}, {Sf::Slash, Key::slash}, {Sf::Backslash, Key::backslash}, {Sf::Menu, Key::menu},
      {Sf::Pause, Key::pause},
#if SFML_VERSION_MAJOR == 2 && SFML_VERSION_MINOR < 6
      {Sf::Quote, Key::apostrophe}, {Sf::Tilde, Key::grave},
#else
      {Sf::Apostrophe, Key::apostrophe}, {Sf::Grave, Key::grave},
#endif
  });
  // clang-format on
  for (const Run& run : runs) {
    const int steps = code - static_cast<int>(run.first);
    if (steps >= 0 && steps < run.count) return key_after(run.key, steps);
  }
  return std::nullopt;
}

InputEvent edge(Control control, bool down) { return down ? InputEvent::press(control) : InputEvent::release(control); }

}  // namespace

void Translator::translate(const WindowEvent& event, std::vector<InputEvent>& events) {
  using Kind = WindowEvent::Kind;
  using Axis = sf::Joystick::Axis;
  switch (event.kind) {
    case Kind::closed: events.push_back(InputEvent::quit()); break;
    case Kind::text: events.push_back(InputEvent::text(static_cast<char32_t>(event.code))); break;
    case Kind::mouse_move: events.push_back(InputEvent::mouse_move(event.position)); break;
    case Kind::focus_lost:
      events.push_back(InputEvent::focus_lost());
      leanings_ = {};
      break;
    case Kind::key:
      if (const std::optional<Key> key = key_of(event.code)) events.push_back(edge(*key, event.down));
      break;
    case Kind::mouse_button:
      events.push_back(InputEvent::mouse_move(event.position));
      if (event.code <= static_cast<int>(MouseButton::forward))
        events.push_back(edge(static_cast<MouseButton>(event.code), event.down));
      break;
    case Kind::wheel:
      // Touchpads scroll by fractions of a notch. Code 0 is the vertical wheel.
      for (wheel_ += event.code == 0 ? std::clamp(event.amount, -100.0F, 100.0F) : 0; std::abs(wheel_) >= 1;
           wheel_ -= std::copysign(1.0F, wheel_)) {
        for (const bool down : {true, false})
          events.push_back(edge(wheel_ > 0 ? MouseButton::wheel_up : MouseButton::wheel_down, down));
      }
      break;
    case Kind::pad_button:
      // SFML numbers buttons as the driver does. This is the order of an Xbox pad.
      if (event.code <= static_cast<int>(PadButton::start))
        events.push_back(edge(static_cast<PadButton>(event.code), event.down));
      break;
    case Kind::pad_axis: {
      constexpr std::array axes{Axis::PovX, Axis::PovY, Axis::X, Axis::Y};
      const auto* const axis = std::ranges::find(axes, static_cast<Axis>(event.code));
      if (axis != axes.end()) lean(static_cast<std::size_t>(axis - axes.begin()), event.amount, events);
      break;
    }
    case Kind::pad_lost:
      for (int button = 0; button <= static_cast<int>(PadButton::stick_down); ++button)
        events.push_back(edge(static_cast<PadButton>(button), false));
      leanings_ = {};
      break;
    case Kind::resized:
    case Kind::other: break;
  }
}

void Translator::lean(std::size_t axis, float position, std::vector<InputEvent>& events) {
  // It lets go later than it presses, so that a stick resting on the threshold does not chatter.
  const int side = position > 0 ? 1 : -1;
  const int leaning = std::abs(position) > (leanings_[axis] == side ? 35.0F : 50.0F) ? side : 0;
  const int before = std::exchange(leanings_[axis], leaning);
  if (before == leaning) return;
  const auto button = [axis](int towards) {
    return static_cast<PadButton>(static_cast<std::size_t>(PadButton::left) + (2 * axis) + (towards > 0 ? 1 : 0));
  };
  if (before != 0) events.push_back(InputEvent::release(button(before)));
  if (leaning != 0) events.push_back(InputEvent::press(button(leaning)));
}

}  // namespace tickweave::detail
