#include <algorithm>
#include <tickweave/render/filters.hpp>

#include "blend.hpp"

namespace tickweave {
namespace {

Size size_of(std::span<Pixel> run) { return {static_cast<int>(run.size()), 1}; }

}  // namespace

void Fade::operator()(std::span<Pixel> run, Point /*start*/) const {
  detail::cover({run.data(), 0}, size_of(run), color.with_alpha(multiply(color.a, detail::to_byte(amount))));
}

void Tint::operator()(std::span<Pixel> run, Point /*start*/) const {
  detail::wash({run.data(), 0}, size_of(run), color.with_alpha(255), {});
}

void Greyscale::operator()(std::span<Pixel> run, Point /*start*/) const {
  const int share = detail::to_byte(amount) * 256 / 255;
  if (share == 0) return;
  for (Pixel& pixel : run) {
    const int luma = ((54 * pixel.r) + (183 * pixel.g) + (19 * pixel.b)) >> 8;  // Rec. 709
    const auto toward_luma = [&](int channel) {
      return static_cast<std::uint8_t>(channel + (((luma - channel) * share) >> 8));
    };
    pixel.r = toward_luma(pixel.r);
    pixel.g = toward_luma(pixel.g);
    pixel.b = toward_luma(pixel.b);
  }
}

void Scanlines::operator()(std::span<Pixel> run, Point start) const {
  const std::uint8_t light = detail::to_byte(1 - darkness);
  if (start.y % 2 != 0) Tint{{light, light, light}}(run, start);
}

Scaler nearest(int factor) {
  return {factor, 0, [factor](const Canvas& from, Rect area, Canvas& to) {
            for (int y = area.y; y < area.bottom(); ++y) {
              const Pixel* const in = from.row(y).data() + area.x;
              Pixel* const first = to.row(y * factor).data() + (std::ptrdiff_t{area.x} * factor);
              Pixel* out = first;
              for (int x = 0; x < area.width; ++x) out = std::fill_n(out, factor, in[x]);
              detail::copy({first + to.size().width, to.size().width}, {first, 0}, {area.width * factor, factor - 1});
            }
          }};
}

Scaler scale2x() {
  return {2, 1, [](const Canvas& from, Rect area, Canvas& to) {
            const Size size = from.size();
            for (int y = area.y; y < area.bottom(); ++y) {
              const Pixel* const above = from.row(std::max(y - 1, 0)).data();
              const Pixel* const row = from.row(y).data();
              const Pixel* const below = from.row(std::min(y + 1, size.height - 1)).data();
              Pixel* const upper = to.row(2 * y).data();
              Pixel* const lower = to.row((2 * y) + 1).data();
              for (std::ptrdiff_t x = area.x; x < area.right(); ++x) {
                const Pixel left = row[x > 0 ? x - 1 : x];
                const Pixel right = row[x + 1 < size.width ? x + 1 : x];
                const bool on_edge = above[x] != below[x] && left != right;
                const auto corner = [&](Pixel side, Pixel end) { return on_edge && side == end ? side : row[x]; };
                upper[2 * x] = corner(left, above[x]);
                upper[(2 * x) + 1] = corner(right, above[x]);
                lower[2 * x] = corner(left, below[x]);
                lower[(2 * x) + 1] = corner(right, below[x]);
              }
            }
          }};
}

}  // namespace tickweave
