#include <algorithm>
#include <tickweave/render/canvas.hpp>

namespace tickweave {

void detail::refuse_row(int y, Size size) {
  throw std::out_of_range{"row " + std::to_string(y) + " is outside a picture of " + std::to_string(size.height) +
                          " rows"};
}

Image::Image(Canvas canvas) {
  if (canvas.size().area() == 0) return;
  const auto owner = std::make_shared<const Canvas>(std::move(canvas));
  *this = Image{owner, owner->pixels().data(), owner->size()};
}

Image::Image(std::shared_ptr<const Canvas> owner, const Pixel* first, Size size) {
  const std::ptrdiff_t stride = owner->size().width;
  bool opaque = true;
  for (int y = 0; opaque && y < size.height; ++y) {
    opaque = std::all_of(first + (y * stride), first + (y * stride) + size.width,
                         [](Pixel pixel) { return pixel.a == 255; });
  }
  view_ = std::make_shared<const View>(View{first, stride, size, opaque, std::move(owner)});
}

Image Image::filled(Size size, Color color) { return Image{Canvas{size, color}}; }

Image Image::part(Rect area) const {
  area = area & Rect::of(size());
  if (area.size() == size()) return *this;
  return area.empty() ? Image{} : Image{view_->owner, row(area.y).data() + area.x, area.size()};
}

Image Image::without(Color key) const {
  Canvas canvas{size()};
  canvas.draw(*this, {});
  std::ranges::replace(canvas.pixels(), Pixel{key}, Pixel{});
  return Image{std::move(canvas)};
}

}  // namespace tickweave
