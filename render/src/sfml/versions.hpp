#pragma once

// What differs between SFML 2 and SFML 3.

#include <SFML/Graphics.hpp>
#include <optional>
#include <tickweave/core/geometry.hpp>

namespace tickweave::detail {

/// An SFML event, in the one form that the rest of the back end reads.
struct WindowEvent {
  enum class Kind : std::uint8_t {
    other,
    closed,
    resized,
    focus_lost,
    key,
    text,
    mouse_move,
    mouse_button,
    wheel,
    pad_button,
    pad_axis,
    pad_lost
  };

  Kind kind = Kind::other;
  int code = 0;  // The key, character, button or axis.
  bool down = false;
  Point position{};
  float amount = 0;  // Of the wheel or axis.
  bool alt = false;
};

inline sf::Vector2u to_sfml(Size size) {
  return {static_cast<unsigned>(size.width), static_cast<unsigned>(size.height)};
}
inline Size from_sfml(sf::Vector2u size) { return {static_cast<int>(size.x), static_cast<int>(size.y)}; }

#if SFML_VERSION_MAJOR >= 3

inline Size desktop_size() { return from_sfml(sf::VideoMode::getDesktopMode().size); }
inline sf::WindowHandle handle_of(const sf::Window& window) { return window.getNativeHandle(); }
inline bool resize(sf::Texture& texture, Size size) { return texture.resize(to_sfml(size)); }

inline void create(sf::RenderWindow& window, const sf::String& title, Size size, bool fullscreen) {
  window.create(sf::VideoMode{to_sfml(size)}, title, fullscreen ? sf::State::Fullscreen : sf::State::Windowed);
}

inline void upload(sf::Texture& texture, const std::uint8_t* pixels, Rect area) {
  texture.update(pixels, to_sfml(area.size()), to_sfml({area.x, area.y}));
}

inline std::optional<WindowEvent> next_event(sf::Window& window) {
  using Kind = WindowEvent::Kind;
  using Event = sf::Event;
  const std::optional<Event> event = window.pollEvent();
  if (!event) return std::nullopt;
  const auto code = [](auto value) { return static_cast<int>(value); };
  const auto point = [](sf::Vector2i at) { return Point{at.x, at.y}; };
  if (event->is<Event::Closed>()) return WindowEvent{Kind::closed};
  if (event->is<Event::Resized>()) return WindowEvent{Kind::resized};
  if (event->is<Event::FocusLost>()) return WindowEvent{Kind::focus_lost};
  if (event->is<Event::JoystickDisconnected>()) return WindowEvent{Kind::pad_lost};
  if (const auto* e = event->getIf<Event::KeyPressed>())
    return WindowEvent{Kind::key, code(e->code), true, {}, 0, e->alt};
  if (const auto* e = event->getIf<Event::KeyReleased>()) return WindowEvent{Kind::key, code(e->code)};
  if (const auto* e = event->getIf<Event::TextEntered>()) return WindowEvent{Kind::text, code(e->unicode)};
  if (const auto* e = event->getIf<Event::MouseMoved>())
    return WindowEvent{Kind::mouse_move, 0, false, point(e->position)};
  if (const auto* e = event->getIf<Event::MouseButtonPressed>())
    return WindowEvent{Kind::mouse_button, code(e->button), true, point(e->position)};
  if (const auto* e = event->getIf<Event::MouseButtonReleased>())
    return WindowEvent{Kind::mouse_button, code(e->button), false, point(e->position)};
  if (const auto* e = event->getIf<Event::MouseWheelScrolled>())
    return WindowEvent{Kind::wheel, code(e->wheel), false, {}, e->delta};
  if (const auto* e = event->getIf<Event::JoystickButtonPressed>())
    return WindowEvent{Kind::pad_button, code(e->button), true};
  if (const auto* e = event->getIf<Event::JoystickButtonReleased>())
    return WindowEvent{Kind::pad_button, code(e->button)};
  if (const auto* e = event->getIf<Event::JoystickMoved>())
    return WindowEvent{Kind::pad_axis, code(e->axis), false, {}, e->position};
  return WindowEvent{};
}

#else

inline Size desktop_size() {
  const sf::VideoMode mode = sf::VideoMode::getDesktopMode();
  return from_sfml({mode.width, mode.height});
}
inline sf::WindowHandle handle_of(const sf::Window& window) { return window.getSystemHandle(); }
inline bool resize(sf::Texture& texture, Size size) { return texture.create(to_sfml(size).x, to_sfml(size).y); }

inline void create(sf::RenderWindow& window, const sf::String& title, Size size, bool fullscreen) {
  window.create({to_sfml(size).x, to_sfml(size).y}, title, fullscreen ? sf::Style::Fullscreen : sf::Style::Default);
}

inline void upload(sf::Texture& texture, const std::uint8_t* pixels, Rect area) {
  texture.update(pixels, to_sfml(area.size()).x, to_sfml(area.size()).y, static_cast<unsigned>(area.x),
                 static_cast<unsigned>(area.y));
}

inline std::optional<WindowEvent> next_event(sf::Window& window) {
  using Kind = WindowEvent::Kind;
  using Event = sf::Event;
  Event e{};
  if (!window.pollEvent(e)) return std::nullopt;
  switch (e.type) {
    case Event::Closed: return WindowEvent{Kind::closed};
    case Event::Resized: return WindowEvent{Kind::resized};
    case Event::LostFocus: return WindowEvent{Kind::focus_lost};
    case Event::JoystickDisconnected: return WindowEvent{Kind::pad_lost};
    case Event::KeyPressed:
    case Event::KeyReleased: return WindowEvent{Kind::key, e.key.code, e.type == Event::KeyPressed, {}, 0, e.key.alt};
    case Event::TextEntered: return WindowEvent{Kind::text, static_cast<int>(e.text.unicode)};
    case Event::MouseMoved: return WindowEvent{Kind::mouse_move, 0, false, {e.mouseMove.x, e.mouseMove.y}};
    case Event::MouseButtonPressed:
    case Event::MouseButtonReleased:
      return WindowEvent{Kind::mouse_button,
                         e.mouseButton.button,
                         e.type == Event::MouseButtonPressed,
                         {e.mouseButton.x, e.mouseButton.y}};
    case Event::MouseWheelScrolled:
      return WindowEvent{Kind::wheel, e.mouseWheelScroll.wheel, false, {}, e.mouseWheelScroll.delta};
    case Event::JoystickButtonPressed:
    case Event::JoystickButtonReleased:
      return WindowEvent{Kind::pad_button, static_cast<int>(e.joystickButton.button),
                         e.type == Event::JoystickButtonPressed};
    case Event::JoystickMoved:
      return WindowEvent{Kind::pad_axis, e.joystickMove.axis, false, {}, e.joystickMove.position};
    default: return WindowEvent{};
  }
}

#endif

}  // namespace tickweave::detail
