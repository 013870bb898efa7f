#pragma once

// Link tickweave::sfml to use this.

#include <memory>
#include <string>
#include <tickweave/render/display.hpp>
#include <tickweave/render/sound.hpp>

namespace sf {
class Drawable;
}

namespace tickweave {

struct WindowOptions {
  std::string title = "tickweave";  ///< UTF-8.
  Size size{320, 180};              ///< Of the canvas.
  int scale = 0;                    ///< Window pixels per canvas pixel at the start. 0 picks one to suit the desktop.
  bool fullscreen = false;

  /// The X11 id of a top-level window that another process keeps, as `./dev live` does. This one then fills it.
  std::uintptr_t frame = 0;
};

/// A tool that lies over the whole of a window, and sees its input before the game does.
class WindowOverlay {
public:
  /// True keeps the event from the game. Its position is in the window's pixels.
  virtual bool take(const InputEvent& event) = 0;

  /// While it is, every frame is presented.
  [[nodiscard]] virtual bool showing() const = 0;

  /// Draws with OpenGL, over the picture.
  virtual void draw() = 0;

protected:
  ~WindowOverlay() = default;
};

/// Keeps a drawable over the canvas for as long as it lives.
using DrawnOver = std::shared_ptr<const void>;

/// A resizable window. It shows the canvas centred, at the largest whole-number scale that fits, and repaints by itself
/// when it is resized or uncovered. F11 and Alt+Enter switch full screen.
class Window : public Display {
public:
  virtual void set_fullscreen(bool fullscreen) = 0;
  [[nodiscard]] virtual bool fullscreen() const = 0;

  /// Draws `drawable` over the canvas, in canvas coordinates. While there is one, every frame is presented.
  [[nodiscard]] virtual DrawnOver draw_over(const sf::Drawable& drawable) = 0;
  void draw_over(const sf::Drawable&&) = delete;

  /// In place of any other.
  [[nodiscard]] virtual DrawnOver set_overlay(WindowOverlay& overlay) = 0;

  // In the window's own pixels.
  [[nodiscard]] virtual Size window_size() const = 0;
  [[nodiscard]] virtual Rect picture_area() const = 0;
};

/// Fails, where SFML alone would abort, if there is no display.
[[nodiscard]] Result<std::unique_ptr<Window>> open_window(const WindowOptions& options = {});

/// Decodes a whole WAV, OGG or FLAC file, for an effect. It needs no window or audio device.
[[nodiscard]] Result<Sound> load_sound(const std::filesystem::path& path);

/// As load_sound(), but the file is streamed each time that it plays.
[[nodiscard]] Result<Sound> load_music(const std::filesystem::path& path);

}  // namespace tickweave
