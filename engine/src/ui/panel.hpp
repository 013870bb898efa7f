#pragma once

#include <deque>
#include <tickweave/engine/ui.hpp>

namespace tickweave {
namespace detail {

inline constexpr int fade_layer = ui_layer + 100;
inline constexpr int panel_layer = ui_layer + 200;
inline constexpr int toast_layer = ui_layer + 300;
inline constexpr int padding = 6;

}  // namespace detail

/// A box with things on it, which takes the input while it lives.
class Ui::Panel {
public:
  Panel(Ui& ui, Rect area)
      : input(ui.engine_->input().modal()),
        ui_(&ui),
        box_{area, ui.theme_.panel, ui.theme_.border, detail::panel_layer} {
    shown_.push_back(ui.engine_->stage().show(box_));
    ++ui.open_;
  }
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel() { --ui_->open_; }

  /// `at` is relative to the inside of the box.
  Text& add_text(std::string text, Point at, Color color, int width = 0) {
    return add(texts_, Text{.text = std::move(text),
                            .at = inside(at),
                            .layer = detail::panel_layer,
                            .color = color,
                            .width = width,
                            .font = ui_->theme_.font});
  }

  Sprite& add_picture(Point at) { return add(sprites_, Sprite{.at = inside(at), .layer = detail::panel_layer}); }

  /// Ends on a left click, if the theme allows the mouse.
  Task<> clicked() const {
    if (!ui_->theme_.mouse) co_await forever();
    co_await input.pressed(MouseButton::left);
  }

  Task<> mouse_moved() const {
    if (!ui_->theme_.mouse) co_await forever();
    const Point before = input.mouse();
    co_await until([&] { return input.mouse() != before; });
  }

  [[nodiscard]] Point inside(Point at) const {
    return box_.area.corner() + Point{detail::padding, detail::padding - 2} + at;
  }

  InputContext input;

private:
  template <class T>
  T& add(std::deque<T>& things, T thing) {
    shown_.push_back(ui_->engine_->stage().show(things.emplace_back(std::move(thing))));
    return things.back();
  }

  Ui* ui_;
  Box box_;
  std::deque<Text> texts_;
  std::deque<Sprite> sprites_;
  std::vector<Shown> shown_;
};

}  // namespace tickweave
