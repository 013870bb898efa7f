#include "menu_layout.hpp"

#include <algorithm>

#include "panel.hpp"

namespace tickweave::detail {

MenuLayout::MenuLayout(const Menu& menu, const Font& font, Size screen) : wrap_width(screen.width - (4 * padding)) {
  const auto measure = [&](const std::string& text) { return TextLayout{text, {font, wrap_width}}.size(); };
  const Size title = measure(menu.title);
  const Size body = measure(menu.body);
  body_top = title.height > 0 ? title.height + 2 : 0;
  items_top = body_top + body.height;

  // Every row is as large as the largest.
  int picture_width = 0;
  int text_width = 0;
  for (const MenuItem& item : menu.items) {
    const Size text = measure(item.text);
    if (!item.picture.empty()) picture_width = std::max(picture_width, item.picture.size().width + padding);
    text_width = std::max(text_width, text.width);
    row_height = std::max({row_height, text.height, item.picture.size().height + 2});
  }
  text_left = indent + picture_width;

  const Size room{screen.width - (2 * padding), screen.height - menu.bottom_margin - (2 * padding)};
  const int rows_that_fit = std::max(1, (room.height - items_top - (2 * padding)) / row_height);
  rows = std::min(static_cast<int>(menu.items.size()), rows_that_fit);

  const int inner_width = std::min(wrap_width, std::max({title.width, body.width, text_left + text_width}));
  const Size size{inner_width + (2 * padding), top_of(rows) + (2 * padding) - 2};
  const Vec2 corner{menu.anchor.x * static_cast<float>(room.width - size.width),
                    menu.anchor.y * static_cast<float>(room.height - size.height)};
  box = Rect::at(corner.rounded() + Point{padding, padding}, size);
}

}  // namespace tickweave::detail
