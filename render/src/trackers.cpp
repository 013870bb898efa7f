// How a stage follows text, boxes and pixel layers.

#include <tickweave/render/stage.hpp>

namespace tickweave {
namespace {

class TextTracker final : public detail::TrackerOf<Text> {
public:
  using TrackerOf::TrackerOf;

  std::optional<Placement> update() override {
    if (!fresh_ && seen_ == followed()) return std::nullopt;
    const auto shape = [](const Text& text) {
      return std::tie(text.text, text.font, text.width, text.align, text.scale);
    };
    if (shape(seen_) != shape(followed())) layout_.assign(followed().text, followed().layout_options());
    fresh_ = false;
    seen_ = followed();
    const Rect bounds = layout_.bounds().moved(seen_.at.rounded());
    return Placement{seen_.visible ? bounds | bounds.moved(shadow_offset()) : Rect{}, seen_.layer};
  }

  void draw(Canvas& canvas, const View& view) const override {
    const Point at = seen_.at.rounded() - view.screen.corner();
    if (seen_.shadow.a != 0)
      layout_.draw(canvas, at + shadow_offset(), seen_.shadow.with_alpha(multiply(seen_.shadow.a, seen_.color.a)),
                   seen_.revealed);
    layout_.draw(canvas, at, seen_.color, seen_.revealed);
  }

private:
  [[nodiscard]] Point shadow_offset() const { return Point{1, 1} * layout_.scale(); }

  bool fresh_ = true;
  Text seen_;
  TextLayout layout_ = seen_.layout();
};

class BoxTracker final : public detail::TrackerOf<Box> {
public:
  using TrackerOf::TrackerOf;

  std::optional<Placement> update() override {
    if (std::exchange(seen_, followed()) == followed()) return std::nullopt;
    return Placement{followed().visible ? area() : Rect{}, followed().layer};
  }

  void draw(Canvas& canvas, const View& view) const override {
    canvas.fill(area().moved(-view.screen.corner()), followed().fill);
    if (followed().border.a != 0) canvas.outline(area().moved(-view.screen.corner()), followed().border);
  }

private:
  [[nodiscard]] Rect area() const { return followed().area & detail::everywhere; }

  std::optional<Box> seen_;
};

class PixelTracker final : public detail::TrackerOf<PixelLayer> {
public:
  using TrackerOf::TrackerOf;

  std::optional<Placement> update() override {
    const Rect bounds = followed().visible ? Rect::at(followed().at.rounded(), followed().canvas().size()) : Rect{};
    const std::tuple now{followed().edition(), bounds, followed().layer};
    if (std::exchange(seen_, now) == now) return std::nullopt;
    return Placement{bounds, followed().layer};
  }

  void draw(Canvas& canvas, const View& view) const override {
    canvas.draw(followed().canvas(), followed().at.rounded() - view.screen.corner());
  }

private:
  std::tuple<std::uint64_t, Rect, int> seen_;
};

}  // namespace

Shown Stage::show(const Text& text) { return track(std::make_unique<TextTracker>(text), &text.anchor); }

Shown Stage::show(const Box& box) { return track(std::make_unique<BoxTracker>(box), &box.anchor); }

Shown Stage::show(const PixelLayer& pixels) { return track(std::make_unique<PixelTracker>(pixels), &pixels.anchor); }

}  // namespace tickweave
