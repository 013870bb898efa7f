#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tickweave/render/canvas.hpp>

#include "blend.hpp"

namespace tickweave {
namespace {

// How far a circle reaches to each side, `down` rows from its centre. -1 if it does not reach that row.
std::int64_t half_width(std::int64_t radius, std::int64_t down) {
  if (std::abs(down) > radius) return -1;
  return static_cast<std::int64_t>(std::sqrt(static_cast<double>((radius * radius) + radius - (down * down))));
}

}  // namespace

Canvas::Canvas(Size size, Color color) : size_(size), clip_(Rect::of(size)) {
  if (std::min(size.width, size.height) < 0 || std::max(size.width, size.height) > Image::max_side) {
    throw Misuse{"a canvas must be from 0 to " + std::to_string(Image::max_side) + " pixels along each side"};
  }
  pixels_.resize(offset(size.height), color);
}

std::size_t Canvas::checked_offset(Point at) const {
  if (!Rect::of(size_).contains(at)) throw std::out_of_range{"that pixel is outside the canvas"};
  return offset(at.y) + static_cast<std::size_t>(at.x);
}

void Canvas::clear(Color color) {
  if (!clip_.empty()) detail::wash({address(clip_.corner()), size_.width}, clip_.size(), {}, color);
}

void Canvas::blit(const Pixel* first, std::ptrdiff_t stride, Rect place, bool opaque, Pixel shade) {
  const Rect area = place & clip_;
  if (area.empty()) return;
  const detail::Rows<Pixel> to{address(area.corner()), size_.width};
  const detail::Rows<const Pixel> from{first + ((area.y - place.y) * stride) + (area.x - place.x), stride};
  if (opaque) {
    detail::copy(to, from, area.size());
  } else {
    detail::blend(to, from, area.size(), shade);
  }
}

void Canvas::draw(const Image& image, Point at) {
  if (!image.empty())
    blit(image.row(0).data(), image.stride(), Rect::at(at, image.size()), image.opaque(), colors::white);
}

void Canvas::draw(const Image& image, Point at, const Look& look) {
  const Pixel shade = look.tint.with_alpha(multiply(look.tint.a, detail::to_byte(look.opacity)));
  if (image.empty() || shade.a == 0) return;
  if (look.transpose || look.rotation != 0 || look.scale != Vec2{1, 1}) {
    draw_sampled(image, at, look, shade);
    return;
  }
  const Pixel* const first = image.row(look.flip_y ? image.size().height - 1 : 0).data();
  const std::ptrdiff_t stride = look.flip_y ? -image.stride() : image.stride();
  const Rect place = look.bounds(image.size(), at);
  if (!look.flip_x) {
    blit(first, stride, place, image.opaque() && shade == Pixel{colors::white}, shade);
  } else if (const Rect area = place & clip_; !area.empty()) {
    const Pixel* const corner = first + ((area.y - place.y) * stride) + (place.right() - 1 - area.x);
    detail::blend_mirrored({address(area.corner()), size_.width}, {corner, stride}, area.size(), shade);
  }
}

void Canvas::draw(const Canvas& other, Point at) {
  if (&other == this) {
    draw(Image{other}, at);
  } else {
    blit(other.pixels_.data(), other.size_.width, Rect::at(at, other.size_), false, colors::white);
  }
}

void Canvas::fill(Rect area, Color color) {
  area = area & clip_;
  if (!area.empty()) detail::cover({address(area.corner()), size_.width}, area.size(), color);
}

void Canvas::outline(Rect area, Color color) {
  // Edges outside the clip are pulled in to just beyond it, so that the sums below cannot overflow.
  area = area & clip_.grown(1);
  if (area.width <= 2 || area.height <= 2) {
    fill(area, color);
    return;
  }
  fill({area.x, area.y, area.width, 1}, color);
  fill({area.x, area.bottom() - 1, area.width, 1}, color);
  fill({area.x, area.y + 1, 1, area.height - 2}, color);
  fill({area.right() - 1, area.y + 1, 1, area.height - 2}, color);
}

void Canvas::line(Point from, Point to, Color color) {
  // Each pixel is found from the ends alone, so the clip moves none and a long line costs only what shows.
  const bool steep = std::abs(std::int64_t{to.y} - from.y) > std::abs(std::int64_t{to.x} - from.x);
  const auto along_first = [steep](Point point) { return steep ? Point{point.y, point.x} : point; };
  Point start = along_first(from);
  Point end = along_first(to);
  if (start.x > end.x) std::swap(start, end);
  const double run = std::max(1.0, static_cast<double>(end.x) - start.x);
  const double rise = static_cast<double>(end.y) - start.y;
  const int last = std::min(end.x, along_first({clip_.right(), clip_.bottom()}).x - 1);
  for (int along = std::max(start.x, along_first(clip_.corner()).x); along <= last; ++along) {
    const double across = std::floor(start.y + (rise * (static_cast<double>(along) - start.x) / run) + 0.5);
    plot(along_first({along, static_cast<int>(across)}), color);
  }
}

void Canvas::fill_circle(Point centre, int radius, Color color) { ring(centre, radius, true, color); }

void Canvas::circle(Point centre, int radius, Color color) { ring(centre, radius, false, color); }

void Canvas::ring(Point centre, int radius, bool filled, Color color) {
  const auto inside = [](std::int64_t value, int low, int high) {
    return static_cast<int>(std::clamp<std::int64_t>(value, low, high));
  };
  const int end = inside(std::int64_t{centre.y} + radius + 1, clip_.y, clip_.bottom());
  for (int y = inside(std::int64_t{centre.y} - radius, clip_.y, clip_.bottom()); y < end; ++y) {
    const auto span = [&](std::int64_t first, std::int64_t last) {
      const int left = inside(centre.x + first, clip_.x, clip_.right());
      fill({left, y, inside(centre.x + last + 1, clip_.x, clip_.right()) - left, 1}, color);
    };
    const std::int64_t down = std::abs(std::int64_t{y} - centre.y);
    const std::int64_t outer = half_width(radius, down);
    const std::int64_t hole = filled ? -1 : std::min(half_width(radius, down + 1), outer - 1);
    if (hole < 0) {
      span(-outer, outer);
    } else {
      span(-outer, -hole - 1);
      span(hole + 1, outer);
    }
  }
}

}  // namespace tickweave
