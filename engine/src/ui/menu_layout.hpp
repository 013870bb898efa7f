#pragma once

#include <tickweave/engine/ui.hpp>

namespace tickweave::detail {

/// Where the parts of a menu go. All but `box` are relative to the inside of the box.
///
///     title
///     body
///     ▶ [picture] text     <- items_top
///       [picture] text        as many rows as fit the screen
struct MenuLayout {
  static constexpr int indent = 8;  // Room for the pointer.

  MenuLayout(const Menu& menu, const Font& font, Size screen);

  [[nodiscard]] int top_of(int row) const { return items_top + (row * row_height); }

  Rect box;
  int wrap_width = 0;
  int body_top = 0;
  int items_top = 0;
  int text_left = 0;
  int row_height = 1;
  int rows = 0;
};

}  // namespace tickweave::detail
