// Drawing an image flipped, scaled or turned.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <tickweave/render/canvas.hpp>

#include "blend.hpp"

namespace tickweave {
namespace {

// Positions in the image are fixed-point, with this many bits of fraction.
constexpr int fraction_bits = 24;
constexpr double one = 1 << fraction_bits;

struct Turn {
  // Rounding makes right angles exact, and hides the last digits in which maths libraries differ.
  explicit Turn(float degrees) {
    if (degrees == 0) return;
    const double radians = std::fmod(static_cast<double>(degrees), 360) * std::numbers::pi / 180;
    cos = std::round(maths::cos(radians) * one) / one;
    sin = std::round(maths::sin(radians) * one) / one;
  }

  double cos = 1;
  double sin = 0;
};

bool is_drawable(const Look& look) {
  const auto sane = [](float scale) { return std::abs(scale) >= 0x1p-14F && std::abs(scale) <= 0x1p14F; };
  return sane(look.scale.x) && sane(look.scale.y) && std::isfinite(look.rotation) && look.origin.length() <= 0x1p20F;
}

Size box_of(Size size, const Look& look) { return look.transpose ? Size{size.height, size.width} : size; }

/// One coordinate in the image, as a linear function of the pixel being drawn.
struct Axis {
  Axis(double per_x, double per_y, double origin, int size, bool flipped)
      : x(std::llround(per_x * one)),
        y(std::llround(per_y * one)),
        limit(std::int64_t{size} << fraction_bits),
        first(std::llround(origin * one) + ((x + y) / 2)) {
    if (!flipped) return;
    x = -x;
    y = -y;
    first = limit - 1 - first;
  }

  [[nodiscard]] bool holds(std::int64_t value) const { return value >= 0 && value < limit; }

  std::int64_t x;
  std::int64_t y;
  std::int64_t limit;
  std::int64_t first;  // At the centre of the pixel on which the origin lands.
};

}  // namespace

Rect Look::bounds(Size size, Point at) const {
  const Size box = box_of(size, *this);
  if (rotation == 0 && scale == Vec2{1, 1}) return Rect::at(at - origin.rounded(), box);
  if (!is_drawable(*this) || box.area() == 0) return {};
  const Turn turn{rotation};
  Rect around;
  for (const Point corner : {Point{}, {box.width, 0}, {0, box.height}, {box.width, box.height}}) {
    const double x = (corner.x - double{origin.x}) * scale.x;
    const double y = (corner.y - double{origin.y}) * scale.y;
    around =
        around | Rect::at(Vec2{(x * turn.cos) - (y * turn.sin), (x * turn.sin) + (y * turn.cos)}.rounded(), {1, 1});
  }
  return around.grown(1).moved(at);
}

void Canvas::draw_sampled(const Image& image, Point at, const Look& look, Pixel shade) {
  const Rect area = look.bounds(image.size(), at) & clip_;
  if (area.empty()) return;
  const Size box = box_of(image.size(), look);
  const Turn turn{look.rotation};
  const Vec2 origin = look.rotation == 0 && look.scale == Vec2{1, 1} ? Vec2{look.origin.rounded()} : look.origin;
  Axis across{turn.cos / look.scale.x, turn.sin / look.scale.x, origin.x, box.width, look.flip_x};
  Axis down{-turn.sin / look.scale.y, turn.cos / look.scale.y, origin.y, box.height, look.flip_y};
  if (look.transpose) std::swap(across, down);

  const Pixel* const source = image.row(0).data();
  const std::ptrdiff_t stride = image.stride();
  // Rows are gathered into a block and blended together: vector loads stall on stores that were only just made.
  constexpr int block_pixels = 1024;
  alignas(Pixel) std::array<std::byte, block_pixels * sizeof(Pixel)>
      storage;  // Zeroing it would outweigh a small sprite.
  auto* const block = reinterpret_cast<Pixel*>(storage.data());
  for (int left = area.x; left < area.right(); left += block_pixels) {
    const int width = std::min(block_pixels, area.right() - left);
    for (int top = area.y; top < area.bottom(); top += block_pixels / width) {
      const int height = std::min(block_pixels / width, area.bottom() - top);
      Pixel* out = block;
      for (int y = top; y < top + height; ++y) {
        // Integer steps from the origin, so that where the clip cuts the image changes no pixel.
        std::int64_t u = across.first + (across.x * (left - at.x)) + (across.y * (y - at.y));
        std::int64_t v = down.first + (down.x * (left - at.x)) + (down.y * (y - at.y));
        for (const Pixel* const end = out + width; out != end; ++out, u += across.x, v += down.x) {
          *out = across.holds(u) && down.holds(v) ? source[((v >> fraction_bits) * stride) + (u >> fraction_bits)]
                                                  : Pixel{};
        }
      }
      detail::blend({address({left, top}), size_.width}, {block, width}, {width, height}, shade);
    }
  }
}

}  // namespace tickweave
