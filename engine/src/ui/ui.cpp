#include <algorithm>

#include "fading.hpp"
#include "panel.hpp"

namespace tickweave {
namespace {

Task<> show_toast(Stage& stage, Text text, Color behind) {
  const Size screen = stage.size();
  const int top = screen.height - text.layout().size().height - 1;
  text.at = {(screen.width - text.width) / 2, top};
  const Box plate{{0, top, screen.width, screen.height - top}, behind, colors::clear, text.layer};
  const std::array shown{stage.show(plate), stage.show(text)};
  co_await delay(std::chrono::seconds{3});
}

}  // namespace

Ui::Ui(Engine& engine, Theme theme)
    : engine_(&engine),
      theme_(std::move(theme)),
      fade_shown_(engine.stage().show(fade_, detail::fade_layer)),
      sounds_(engine.scheduler().ui_clock()),
      forgetting_(engine.simulation().on_seek([this] {
        toast_.cancel();
        ++fades_;
        fade_.amount = 0;
      })) {
  const std::vector<std::string> bound = engine.input().actions();
  const auto bind = [&](const std::string& action, std::vector<Control> controls) {
    if (std::ranges::find(bound, action) == bound.end()) engine.input().bind(action, std::move(controls));
  };
  bind("confirm", {Key::space, Key::enter, PadButton::south});
  bind("cancel", {Key::escape, Key::backspace, PadButton::east});
  bind("up", {Key::up, Key::w, PadButton::up, PadButton::stick_up});
  bind("down", {Key::down, Key::s, PadButton::down, PadButton::stick_down});
  bind("left", {Key::left, Key::a, PadButton::left, PadButton::stick_left});
  bind("right", {Key::right, Key::d, PadButton::right, PadButton::stick_right});
}

Task<> Ui::fade_to(float amount, AnyDuration time) {
  return detail::tween_of(detail::Fading{nullptr, fade_.amount, fades_}, amount, time, Ease::linear);
}

void Ui::toast(std::string text) {
  constexpr int margin = 10;
  const Text line{.text = std::move(text),
                  .layer = detail::toast_layer,
                  .color = theme_.accent,
                  .width = std::max(1, engine_->stage().size().width - (2 * margin)),
                  .align = Align::centre,
                  .font = theme_.font};
  toast_ = engine_->scheduler().ui_clock().spawn(show_toast(engine_->stage(), line, theme_.panel.with_alpha(255)));
}

}  // namespace tickweave
