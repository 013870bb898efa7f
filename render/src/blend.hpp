#pragma once

#include <cstddef>
#include <tickweave/core/geometry.hpp>
#include <tickweave/render/pixel.hpp>

namespace tickweave::detail {

/// Rows of pixels in memory. A stride of zero repeats one row.
template <class P>
struct Rows {
  P* first;
  std::ptrdiff_t stride;
};

/// Blends `from`, with each channel multiplied by that of `shade`, over `to`.
void blend(Rows<Pixel> to, Rows<const Pixel> from, Size size, Pixel shade);

/// As blend(), but each row of `from` is read leftwards from its first pixel.
void blend_mirrored(Rows<Pixel> to, Rows<const Pixel> from, Size size, Pixel shade);

/// Moves `to` towards grey, all the way at 255.
void desaturate(Rows<Pixel> to, Size size, std::uint8_t amount);

/// Replaces `to` with `from`.
void copy(Rows<Pixel> to, Rows<const Pixel> from, Size size);

/// Multiplies each channel of `to` by that of `keep`, and adds `add`. Filling, fading and tinting are all this.
void wash(Rows<Pixel> to, Size size, Pixel keep, Pixel add);

/// Blends one colour over `to`.
inline void cover(Rows<Pixel> to, Size size, Pixel color) {
  Pixel keep;
  keep.r = keep.g = keep.b = keep.a = static_cast<std::uint8_t>(255 - color.a);
  wash(to, size, keep, color);
}

/// 0 to 1 as 0 to 255. Anything else is clamped, and NaN is 0.
[[nodiscard]] constexpr std::uint8_t to_byte(float fraction) {
  if (fraction >= 1) return 255;
  return fraction > 0 ? static_cast<std::uint8_t>((fraction * 255) + 0.5F) : 0;  // NOLINT(*-incorrect-roundings)
}

}  // namespace tickweave::detail
