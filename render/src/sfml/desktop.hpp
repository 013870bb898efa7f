#pragma once

#include <SFML/Window/WindowHandle.hpp>
#include <memory>
#include <tickweave/core/geometry.hpp>
#include <tickweave/core/result.hpp>

namespace tickweave::detail {

/// What SFML does not tell about the window system. On X11 it holds a connection of its own: SFML aborts if it cannot
/// open one, a bare X server resets when its last client leaves, and SFML does not report that a window was uncovered.
class Desktop {
public:
  [[nodiscard]] static Result<std::unique_ptr<Desktop>> connect();

  virtual ~Desktop() = default;

  virtual void watch(sf::WindowHandle /*window*/) {}

  /// Follows the frame, if there is one. True if part of the watched window has needed repainting since the last call.
  virtual bool poll() { return false; }

  // A frame is a top-level window of another process, which outlives this one. See WindowOptions::frame.

  /// Makes a window that fills it, behind any other. A frame that has never been shown is shown at `place`.
  virtual sf::WindowHandle fill_frame(std::uintptr_t /*frame*/, const std::string& /*title*/, Rect /*place*/) {
    return {};
  }
  virtual void come_forward() {}
  virtual void set_frame_fullscreen(bool /*fullscreen*/) {}
  [[nodiscard]] virtual bool frame_is_fullscreen() const { return false; }
};

}  // namespace tickweave::detail
