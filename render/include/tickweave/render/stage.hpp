#pragma once

#include <memory>
#include <optional>
#include <span>
#include <tickweave/core/time.hpp>
#include <tickweave/render/filters.hpp>
#include <tickweave/render/things.hpp>

namespace tickweave {

struct MapView;

namespace detail {

/// How the stage follows one thing, other than a sprite.
class Tracker {
public:
  struct View {
    Rect screen;  // In the coordinates of the thing's layer.
    Duration time;
  };

  struct Placement {
    Rect bounds;
    int layer = 0;
  };

  explicit Tracker(const void* followed) : thing(followed) {}
  virtual ~Tracker() = default;

  /// Its new placement, if the thing has changed since the last call or this is the first.
  virtual std::optional<Placement> update() = 0;

  /// Adds the parts that have changed by themselves.
  virtual void animate(const View& /*view*/, std::vector<Rect>& /*changed*/) {}

  /// Draws inside the canvas's clip.
  virtual void draw(Canvas& canvas, const View& view) const = 0;

  const void* thing;  // The stage changes it when the thing moves.
};

template <class Thing>
class TrackerOf : public Tracker {
public:
  explicit TrackerOf(const Thing& followed) : Tracker(&followed) {}

protected:
  [[nodiscard]] const Thing& followed() const { return *static_cast<const Thing*>(thing); }
};

inline constexpr Rect everywhere{-(1 << 29), -(1 << 29), 1 << 30, 1 << 30};

template <Filter F>
class FilterTracker final : public TrackerOf<F> {
public:
  FilterTracker(const F& filter, int layer) : TrackerOf<F>(filter), layer_(layer) {}

  std::optional<Tracker::Placement> update() override {
    if constexpr (std::equality_comparable<F> && !std::is_empty_v<F>) {
      if (seen_ && !(*seen_ == this->followed())) seen_.reset();
    }
    if (seen_) return std::nullopt;
    seen_.emplace(this->followed());
    return Tracker::Placement{everywhere, layer_};
  }

  void draw(Canvas& canvas, const Tracker::View& /*view*/) const override {
    const Rect area = canvas.clip();
    for (int y = area.y; y < area.bottom(); ++y) {
      (*seen_)(canvas.row(y).subspan(static_cast<std::size_t>(area.x), static_cast<std::size_t>(area.width)),
               {area.x, y});
    }
  }

private:
  int layer_;
  std::optional<F> seen_;
};

}  // namespace detail

/// Keeps a thing on its stage. It follows the thing when that is moved, and either the thing or the stage may go first.
class [[nodiscard("the thing leaves the stage when this is destroyed")]] Shown {
public:
  Shown() = default;
  Shown(std::weak_ptr<detail::StageState> stage, std::uint32_t slot) : stage_(std::move(stage)), slot_(slot) {}
  Shown(Shown&&) noexcept = default;
  Shown& operator=(Shown other) noexcept {
    std::swap(stage_, other.stage_);
    std::swap(slot_, other.slot_);
    return *this;
  }
  ~Shown();

private:
  std::weak_ptr<detail::StageState> stage_;
  std::uint32_t slot_ = 0;
};

/// A retained scene. It notices what has changed and redraws only that, with the same pixels as a full redraw.
/// Within a layer, things are drawn in the order they were shown.
class Stage {
public:
  explicit Stage(Size size);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

  Shown show(const Sprite& sprite);
  Shown show(const Text& text);
  Shown show(const Box& box);
  Shown show(const PixelLayer& pixels);
  Shown show(const MapView& map);

  /// Filters all that is drawn before it: by default the world, and not the UI.
  template <Filter F>
  Shown show(const F& filter, int layer = ui_layer - 1) {
    const Anchor* anchor = nullptr;
    if constexpr (requires { anchor = &filter.anchor; }) anchor = &filter.anchor;
    return track(std::make_unique<detail::FilterTracker<F>>(filter, layer), anchor);
  }

  /// A temporary would be gone before it was drawn.
  template <class T>
  void show(const T&&, int = 0) = delete;

  /// Draws the things of this layer by their bottom edges, the lowest last.
  void sort_by_y(int layer, bool sorted = true);

  /// Throws Misuse if its factor is below 1 or its reach is negative. `{}` removes it.
  void set_scaler(Scaler scaler);

  /// Brings picture() up to date, and gives the parts of it that changed: none, if nothing did.
  std::span<const Rect> render();

  /// As render(), but draws everything.
  std::span<const Rect> render_all();

  /// The latest frame, after scaling.
  [[nodiscard]] const Canvas& picture() const;

  /// Before scaling.
  [[nodiscard]] Size size() const;

  Vec2 camera;  ///< The point of the world at the screen's top left.
  Color background = colors::black;
  Duration time{};                        ///< Drives animated tiles. An Engine keeps it at game time.
  Color outline_changes = colors::clear;  ///< For debugging: each frame outlines its dirty rectangles in this.

private:
  Shown track(std::unique_ptr<detail::Tracker> tracker, const Anchor* anchor);

  std::shared_ptr<detail::StageState> state_;
};

}  // namespace tickweave
