#pragma once

#include <concepts>
#include <functional>
#include <span>
#include <tickweave/render/anchor.hpp>
#include <tickweave/render/canvas.hpp>

namespace tickweave {

/// Changes a run of pixels that starts at a given place on the screen. Each result must depend only on that pixel, its
/// place and the filter's members; == is how the stage notices that those have changed.
template <class F>
concept Filter = std::copy_constructible<F> && (std::equality_comparable<F> || std::is_empty_v<F>) &&
                 std::invocable<const F&, std::span<Pixel>, Point>;

/// Covers the picture with a colour, from 0 (not at all) to 1.
struct Fade {
  Color color = colors::black;
  float amount = 0;
  Anchor anchor{};

  void operator()(std::span<Pixel> run, Point start) const;
  friend bool operator==(const Fade&, const Fade&) = default;
};

/// Multiplies each channel.
struct Tint {
  Color color = colors::white;
  Anchor anchor{};

  void operator()(std::span<Pixel> run, Point start) const;
  friend bool operator==(const Tint&, const Tint&) = default;
};

struct Greyscale {
  float amount = 1;
  Anchor anchor{};

  void operator()(std::span<Pixel> run, Point start) const;
  friend bool operator==(const Greyscale&, const Greyscale&) = default;
};

/// Darkens every second row.
struct Scanlines {
  float darkness = 0.3F;
  Anchor anchor{};

  void operator()(std::span<Pixel> run, Point start) const;
  friend bool operator==(const Scanlines&, const Scanlines&) = default;
};

/// The last step of a frame, and the place for effects that read neighbouring pixels.
struct Scaler {
  int factor = 1;
  int reach = 0;  ///< How many pixels away from a pixel of `from` its result may look.

  /// Writes the part of `to` that corresponds to `area` of `from`.
  std::function<void(const Canvas& from, Rect area, Canvas& to)> scale{};
};

[[nodiscard]] Scaler nearest(int factor);

/// Andrea Mazzoleni's Scale2x, which doubles pixel art and rounds its diagonals.
[[nodiscard]] Scaler scale2x();

}  // namespace tickweave
