#pragma once

#include <span>
#include <tickweave/render/image.hpp>
#include <vector>

namespace tickweave {

/// How an image is drawn. It is transposed, flipped within its box, and then scaled and turned about `origin`.
struct Look {
  Color tint = colors::white;  ///< Multiplies each channel.
  float opacity = 1;
  bool flip_x = false;
  bool flip_y = false;
  bool transpose = false;  ///< Swaps x and y.
  Vec2 scale{1, 1};        ///< Sampling is nearest-neighbour.
  float rotation = 0;      ///< Degrees, clockwise.
  Vec2 origin{};           ///< The point of the image that lands on the given position.

  /// Holds every pixel that an image of `size`, drawn like this at `at`, can touch.
  [[nodiscard]] Rect bounds(Size size, Point at) const;
};

/// A picture in memory. Drawing blends over what is there and stays inside the clip.
class Canvas {
public:
  Canvas() = default;

  /// Throws Misuse if a side is negative or over Image::max_side.
  explicit Canvas(Size size, Color color = colors::clear);

  [[nodiscard]] Size size() const { return size_; }

  [[nodiscard]] Rect clip() const { return clip_; }
  void set_clip(Rect area) { clip_ = area & Rect::of(size_); }
  void reset_clip() { clip_ = Rect::of(size_); }

  /// Replaces, rather than blends over, everything inside the clip.
  void clear(Color color = colors::clear);

  void draw(const Image& image, Point at);
  void draw(const Image& image, Point at, const Look& look);
  void draw(const Canvas& other, Point at);

  void plot(Point at, Color color) { fill({at.x, at.y, 1, 1}, color); }
  void fill(Rect area, Color color);

  /// A border, one pixel wide, just inside `area`.
  void outline(Rect area, Color color);

  /// Includes both ends.
  void line(Point from, Point to, Color color);

  void fill_circle(Point centre, int radius, Color color);
  void circle(Point centre, int radius, Color color);

  /// Direct access, which ignores the clip. Throws std::out_of_range outside the canvas.
  [[nodiscard]] std::span<Pixel> row(int y) {
    return pixels().subspan(offset(detail::checked_row(y, size_)), offset(1));
  }
  [[nodiscard]] std::span<const Pixel> row(int y) const {
    return pixels().subspan(offset(detail::checked_row(y, size_)), offset(1));
  }
  [[nodiscard]] std::span<Pixel> pixels() { return pixels_; }
  [[nodiscard]] std::span<const Pixel> pixels() const { return pixels_; }

  /// Throws std::out_of_range outside the canvas.
  [[nodiscard]] Pixel& operator[](Point at) { return pixels_[checked_offset(at)]; }
  [[nodiscard]] Pixel operator[](Point at) const { return pixels_[checked_offset(at)]; }

  /// An 8-bit RGBA PNG. Throws Misuse if the canvas is empty.
  [[nodiscard]] std::string to_png() const;
  [[nodiscard]] Result<> save_png(const std::filesystem::path& path) const;

  friend bool operator==(const Canvas& a, const Canvas& b) { return a.size_ == b.size_ && a.pixels_ == b.pixels_; }

private:
  [[nodiscard]] std::size_t offset(int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.width);
  }
  [[nodiscard]] Pixel* address(Point at) { return row(at.y).data() + at.x; }
  [[nodiscard]] std::size_t checked_offset(Point at) const;

  void blit(const Pixel* first, std::ptrdiff_t stride, Rect place, bool opaque, Pixel shade);
  void draw_sampled(const Image& image, Point at, const Look& look, Pixel shade);
  void ring(Point centre, int radius, bool filled, Color color);

  Size size_;
  Rect clip_;
  std::vector<Pixel> pixels_;
};

}  // namespace tickweave
