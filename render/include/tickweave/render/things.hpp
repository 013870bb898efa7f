#pragma once

#include <string>
#include <tickweave/render/anchor.hpp>
#include <tickweave/render/canvas.hpp>
#include <tickweave/render/font.hpp>

// What a Stage shows. They are plain values: change a member, and the next frame has it.

namespace tickweave {

/// Higher layers are drawn later. From this one up, layers are fixed to the screen and ignore the camera.
inline constexpr int ui_layer = 1000;

struct Sprite {
  Image image{};
  Vec2 at{};      ///< Where `origin` lands, rounded to a pixel.
  Vec2 origin{};  ///< A point of the image, about which it is scaled and turned.
  int layer = 0;
  Color tint = colors::white;
  float opacity = 1;
  Vec2 scale{1, 1};
  float rotation = 0;  ///< Degrees, clockwise.
  bool flip_x = false;
  bool flip_y = false;
  bool visible = true;
  Anchor anchor{};

  [[nodiscard]] Look look() const { return {tint, opacity, flip_x, flip_y, false, scale, rotation, origin}; }
  [[nodiscard]] Rect bounds() const { return look().bounds(image.size(), at.rounded()); }
};

struct Text {
  std::string text{};  ///< UTF-8.
  Vec2 at{};
  int layer = ui_layer;
  Color color = colors::white;
  Color shadow = colors::clear;  ///< Drawn a pixel down and to the right.
  int width = 0;                 ///< See TextLayout::Options.
  Align align = Align::left;
  int scale = 1;
  Font font{};
  std::size_t revealed = std::string::npos;  ///< How many characters show, for a typewriter effect.
  bool visible = true;
  Anchor anchor{};

  [[nodiscard]] TextLayout::Options layout_options() const { return {font, width, align, scale}; }
  [[nodiscard]] TextLayout layout() const { return {text, layout_options()}; }
  friend bool operator==(const Text&, const Text&) = default;
};

struct Box {
  Rect area{};
  Color fill = colors::clear;
  Color border = colors::clear;
  int layer = ui_layer;
  bool visible = true;
  Anchor anchor{};

  friend bool operator==(const Box&, const Box&) = default;
};

/// A canvas to draw on freely. The stage redraws it in each frame in which edit() was called.
class PixelLayer {
public:
  explicit PixelLayer(Size size, Color color = colors::clear) : canvas_(size, color) {}

  /// Call it afresh in each frame, rather than keep the reference.
  [[nodiscard]] Canvas& edit() {
    edits_.replace();
    return canvas_;
  }

  [[nodiscard]] const Canvas& canvas() const { return canvas_; }

  /// Differs after each edit() and each assignment.
  [[nodiscard]] std::uint64_t edition() const { return edits_.count; }

  Vec2 at;
  int layer = 0;
  bool visible = true;
  Anchor anchor{};

private:
  struct Edits {
    Edits() = default;
    Edits(const Edits&) = default;
    Edits& operator=(const Edits& /*other*/) {  // NOLINT(*-unhandled-self-assignment)
      replace();
      return *this;
    }
    void replace() { ++count; }
    std::uint64_t count = 0;
  };

  Canvas canvas_;
  Edits edits_;
};

}  // namespace tickweave
