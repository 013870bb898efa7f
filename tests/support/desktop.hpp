#pragma once

#include <memory>
#include <string>
#include <tickweave/core/color.hpp>
#include <tickweave/core/geometry.hpp>

#include "support/process.hpp"

/// An X server of the test's own, and a user at it.
class Desktop {
public:
  Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  /// For DISPLAY.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Finds the window whose title starts with `tickweave`, which the calls below then use. False if there is none yet.
  bool find_window();

  /// Runs xdotool with these words, and with the window's id for `WINDOW`. Gives what it prints.
  std::string act(std::vector<std::string> words) const;

  /// Asks the window to close, as a window manager does.
  void close_window() const;

  [[nodiscard]] tickweave::Size window_size() const;
  [[nodiscard]] tickweave::Color pixel(tickweave::Point at) const;

private:
  struct Connection;

  Process server_;
  std::string name_;
  std::unique_ptr<Connection> connection_;
};

/// Keeps trying until `holds` is true, for what another process does in its own time. False after 20 s.
bool eventually(const std::function<bool()>& holds);
