#pragma once

#include <cstdint>
#include <memory>
#include <tickweave/core/controls.hpp>
#include <tickweave/core/geometry.hpp>
#include <vector>

namespace tickweave {

/// One thing that a player did, as a window or terminal reports it.
struct InputEvent {
  enum class Kind : std::uint8_t { press, release, text, mouse_move, focus_lost, quit };

  Kind kind = Kind::quit;
  Control control{};       ///< For press and release. A press of what is already down is a repeat.
  char32_t character = 0;  ///< For text.
  Point position{};        ///< For mouse_move, in canvas pixels.

  [[nodiscard]] static constexpr InputEvent press(Control what) { return {.kind = Kind::press, .control = what}; }
  [[nodiscard]] static constexpr InputEvent release(Control what) { return {.kind = Kind::release, .control = what}; }
  [[nodiscard]] static constexpr InputEvent text(char32_t typed) { return {.kind = Kind::text, .character = typed}; }
  [[nodiscard]] static constexpr InputEvent mouse_move(Point to) { return {.kind = Kind::mouse_move, .position = to}; }
  [[nodiscard]] static constexpr InputEvent focus_lost() { return {.kind = Kind::focus_lost}; }
  [[nodiscard]] static constexpr InputEvent quit() { return {.kind = Kind::quit}; }

  friend constexpr bool operator==(const InputEvent&, const InputEvent&) = default;

  void sync(auto& archive) {
    if (archive.loading()) *this = {};
    archive("kind", kind);
    if (kind == Kind::press || kind == Kind::release) archive("control", control);
    if (kind == Kind::text) archive("character", character);
    if (kind == Kind::mouse_move) archive("position", position);
  }
};

/// Something that the loop polls for input, such as a window or a terminal.
class EventSource {
public:
  EventSource() = default;
  EventSource(const EventSource& /*other*/) {}
  EventSource& operator=(const EventSource& /*other*/) { return *this; }  // NOLINT(*-unhandled-self-assignment)
  virtual ~EventSource() = default;

  /// It expires with this source.
  [[nodiscard]] std::weak_ptr<EventSource> handle() { return std::shared_ptr<EventSource>{alive_, this}; }

  /// Appends what has happened since the last call. Never blocks.
  virtual void poll(std::vector<InputEvent>& events) = 0;

private:
  std::shared_ptr<const bool> alive_ = std::make_shared<const bool>();
};

}  // namespace tickweave
