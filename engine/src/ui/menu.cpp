#include <algorithm>
#include <tickweave/coro/combinators.hpp>

#include "menu_layout.hpp"
#include "panel.hpp"

namespace tickweave {

/// A menu on the screen, with one item selected and scrolled into view.
class Ui::MenuView {
public:
  enum class Gesture : std::uint8_t { confirm, cancel, up, down, click, point };

  MenuView(Ui& ui, const Menu& menu)
      : menu_(&menu),
        theme_(&ui.theme_),
        layout_(menu, ui.theme_.font, ui.engine_->stage().size()),
        panel_(ui, layout_.box) {
    panel_.add_text(menu.title, {}, theme_->accent, layout_.wrap_width);
    panel_.add_text(menu.body, {0, layout_.body_top}, theme_->text, layout_.wrap_width);
    pointer_ = &panel_.add_text(menu.items.empty() ? "" : "▶", {}, theme_->accent);
    pointer_->font = {};
    for (int row = 0; row < layout_.rows; ++row) {
      Sprite& picture = panel_.add_picture({detail::MenuLayout::indent, layout_.top_of(row) + 2});
      Text& label = panel_.add_text("", {layout_.text_left, layout_.top_of(row)}, theme_->text, layout_.wrap_width);
      rows_.push_back({&picture, &label});
    }
    select(0);
  }

  Task<Gesture> next_gesture() const {
    const InputContext& input = panel_.input;
    const auto first =
        co_await race(input.pressed("confirm"), input.pressed("cancel"), input.pressed("up", Repeats::yes),
                      input.pressed("down", Repeats::yes), panel_.clicked(), panel_.mouse_moved());
    co_return static_cast<Gesture>(first.index());
  }

  /// Nothing if it has no items.
  [[nodiscard]] std::optional<int> selected() const { return rows_.empty() ? std::nullopt : std::optional{selected_}; }

  /// It wraps around at the ends.
  void move_selection(int by) {
    const auto count = static_cast<int>(menu_->items.size());
    if (count > 0) select((selected_ + by + count) % count);
  }

  /// False if the mouse is over no item.
  bool select_under_mouse() {
    const Size size{layout_.box.width - (2 * detail::padding), layout_.rows * layout_.row_height};
    const Rect items = Rect::at(panel_.inside({0, layout_.items_top}), size);
    const Point mouse = panel_.input.mouse();
    if (!items.contains(mouse)) return false;
    select(first_shown_ + ((mouse.y - items.y) / layout_.row_height));
    return true;
  }

private:
  struct Row {
    Sprite* picture;
    Text* label;
  };

  void select(int item) {
    selected_ = item;
    first_shown_ = std::clamp(first_shown_, item - std::max(layout_.rows, 1) + 1, item);
    int shown = first_shown_;
    for (const Row& row : rows_) {
      row.picture->image = menu_->items[static_cast<std::size_t>(shown)].picture;
      row.label->text = menu_->items[static_cast<std::size_t>(shown)].text;
      row.label->color = shown == selected_ ? theme_->text : theme_->dim;
      if (shown++ == selected_) pointer_->at.y = row.label->at.y;
    }
  }

  const Menu* menu_;
  const Theme* theme_;
  detail::MenuLayout layout_;
  Panel panel_;
  Text* pointer_ = nullptr;
  std::vector<Row> rows_;
  int selected_ = 0;
  int first_shown_ = 0;
};

Task<std::optional<int>> Ui::choose(Menu menu) {
  using Gesture = MenuView::Gesture;
  MenuView view{*this, menu};
  for (;;) {
    const Gesture gesture = co_await view.next_gesture();
    const bool by_mouse = gesture == Gesture::click || gesture == Gesture::point;
    if (by_mouse && !view.select_under_mouse()) continue;
    if (gesture == Gesture::point || (gesture == Gesture::cancel && !menu.cancellable)) continue;

    sounds_.spawn(engine_->play(theme_.blip));
    if (gesture == Gesture::cancel) co_return std::nullopt;
    if (gesture == Gesture::confirm || gesture == Gesture::click) co_return view.selected();
    view.move_selection(gesture == Gesture::up ? -1 : 1);
  }
}

}  // namespace tickweave
