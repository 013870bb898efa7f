#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace tickweave::live {

/// The top-level window that each process of the game fills in turn. Since it is never replaced, it keeps its place,
/// and a reload gives the window manager no reason to move the keyboard. The first game shows it.
class Frame {
public:
  /// With no display there is none, and these do nothing.
  Frame();
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame();

  /// For WindowOptions::frame.
  [[nodiscard]] std::uintptr_t id() const;

  /// What it shows while no game fills it.
  void set_text(std::string text);

  /// Handles its events. True if the user has asked to close it.
  [[nodiscard]] bool poll();

private:
  struct Native;
  std::unique_ptr<Native> native_;
};

}  // namespace tickweave::live
