#pragma once

#include <SFML/Window/WindowHandle.hpp>
#include <memory>
#include <tickweave/core/result.hpp>

namespace tickweave::detail {

/// What SFML does not tell about the window system. On X11 it holds a connection of its own: SFML aborts if it cannot
/// open one, a bare X server resets when its last client leaves, and SFML does not report that a window was uncovered.
class Desktop {
public:
  [[nodiscard]] static Result<std::unique_ptr<Desktop>> connect();

  virtual ~Desktop() = default;

  virtual void watch(sf::WindowHandle /*window*/) {}

  /// Whether part of the watched window has needed repainting since the last call.
  virtual bool uncovered() { return false; }
};

}  // namespace tickweave::detail
