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
  detail::desaturate({run.data(), 0}, size_of(run), detail::to_byte(amount));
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
              for (std::ptrdiff_t copy = 0; copy < factor; ++copy) {
                for (std::ptrdiff_t x = 0; x < area.width; ++x) first[(x * factor) + copy] = in[x];
              }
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
                const std::array near{row[x], row[x > 0 ? x - 1 : x], row[x + 1 < size.width ? x + 1 : x]};
                const std::array ends{above[x], below[x]};
                // By index rather than by branch, since pixel art is unpredictable.
                const auto on_edge =
                    static_cast<std::size_t>(ends[0] != ends[1]) & static_cast<std::size_t>(near[1] != near[2]);
                const auto corner = [&](std::size_t side, std::size_t end) {
                  return near[side * (on_edge & static_cast<std::size_t>(near[side] == ends[end]))];
                };
                upper[2 * x] = corner(1, 0);
                upper[(2 * x) + 1] = corner(2, 0);
                lower[2 * x] = corner(1, 1);
                lower[(2 * x) + 1] = corner(2, 1);
              }
            }
          }};
}

}  // namespace tickweave
