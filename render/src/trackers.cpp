// How a stage follows text, boxes and pixel layers.

#include <tickweave/render/stage.hpp>

namespace tickweave {
namespace {

class TextTracker final : public detail::Tracker {
public:
  explicit TextTracker(const Text& text) : text_(&text) {}

  std::optional<Placement> update() override {
    if (!fresh_ && seen_ == *text_) return std::nullopt;
    const auto shape = [](const Text& text) {
      return std::tie(text.text, text.font, text.width, text.align, text.scale);
    };
    if (shape(seen_) != shape(*text_)) layout_.assign(text_->text, text_->layout_options());
    fresh_ = false;
    seen_ = *text_;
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

  const Text* text_;
  bool fresh_ = true;
  Text seen_;
  TextLayout layout_ = seen_.layout();
};

class BoxTracker final : public detail::Tracker {
public:
  explicit BoxTracker(const Box& box) : box_(&box) {}

  std::optional<Placement> update() override {
    if (std::exchange(seen_, *box_) == *box_) return std::nullopt;
    return Placement{box_->visible ? area() : Rect{}, box_->layer};
  }

  void draw(Canvas& canvas, const View& view) const override {
    canvas.fill(area().moved(-view.screen.corner()), box_->fill);
    if (box_->border.a != 0) canvas.outline(area().moved(-view.screen.corner()), box_->border);
  }

private:
  [[nodiscard]] Rect area() const { return box_->area & detail::everywhere; }

  const Box* box_;
  std::optional<Box> seen_;
};

class PixelTracker final : public detail::Tracker {
public:
  explicit PixelTracker(const PixelLayer& pixels) : pixels_(&pixels) {}

  std::optional<Placement> update() override {
    const Rect bounds = pixels_->visible ? Rect::at(pixels_->at.rounded(), pixels_->canvas().size()) : Rect{};
    const std::tuple now{pixels_->edition(), bounds, pixels_->layer};
    if (std::exchange(seen_, now) == now) return std::nullopt;
    return Placement{bounds, pixels_->layer};
  }

  void draw(Canvas& canvas, const View& view) const override {
    canvas.draw(pixels_->canvas(), pixels_->at.rounded() - view.screen.corner());
  }

private:
  const PixelLayer* pixels_;
  std::tuple<std::uint64_t, Rect, int> seen_;
};

}  // namespace

Shown Stage::show(const Text& text) { return track(std::make_unique<TextTracker>(text)); }

Shown Stage::show(const Box& box) { return track(std::make_unique<BoxTracker>(box)); }

Shown Stage::show(const PixelLayer& pixels) { return track(std::make_unique<PixelTracker>(pixels)); }

}  // namespace tickweave
