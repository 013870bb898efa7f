#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tickweave/core/geometry.hpp>
#include <tickweave/core/result.hpp>
#include <tickweave/render/pixel.hpp>

namespace tickweave {

class Canvas;

namespace detail {

[[noreturn]] void refuse_row(int y, Size size);

inline int checked_row(int y, Size size) {
  if (y < 0 || y >= size.height) [[unlikely]]
    refuse_row(y, size);
  return y;
}

}  // namespace detail

/// Pixels that never change. Copies and parts share them, also across threads.
class Image {
public:
  static constexpr bool pass_by_value = true;

  /// The most that a canvas or image may have along a side.
  static constexpr int max_side = 16'384;

  /// Empty.
  Image() = default;
  explicit Image(Canvas canvas);

  [[nodiscard]] static Image filled(Size size, Color color);

  /// Reads a PNG of any depth and colour type. The error names the file.
  [[nodiscard]] static Result<Image> load(const std::filesystem::path& path);
  [[nodiscard]] static Result<Image> from_png(std::string_view bytes);

  /// What lies inside `area`.
  [[nodiscard]] Image part(Rect area) const;

  /// A copy in which every pixel of `key` is transparent.
  [[nodiscard]] Image without(Color key) const;

  [[nodiscard]] Size size() const { return view_ ? view_->size : Size{}; }
  [[nodiscard]] bool empty() const { return !view_; }

  /// True if no pixel lets anything through.
  [[nodiscard]] bool opaque() const { return view_ && view_->opaque; }

  /// Throws std::out_of_range outside the image.
  [[nodiscard]] std::span<const Pixel> row(int y) const {
    const std::ptrdiff_t rows_down = detail::checked_row(y, size());
    return {view_->first + (rows_down * view_->stride), static_cast<std::size_t>(view_->size.width)};
  }

  /// How many pixels lie between the start of one row and the next.
  [[nodiscard]] std::ptrdiff_t stride() const { return view_ ? view_->stride : 0; }

  /// Whether the two are copies of one image.
  friend bool operator==(const Image&, const Image&) = default;

private:
  struct View {
    const Pixel* first;
    std::ptrdiff_t stride;
    Size size;
    bool opaque;
    std::shared_ptr<const Canvas> owner;
  };

  Image(std::shared_ptr<const Canvas> owner, const Pixel* first, Size size);

  std::shared_ptr<const View> view_;
};

}  // namespace tickweave
