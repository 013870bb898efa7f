// How a stage follows and draws a MapView.

#include <algorithm>
#include <tickweave/render/stage.hpp>
#include <tickweave/render/tile_map.hpp>

namespace tickweave {
namespace {

/// Calls `visit(tile, cell, foot)` in drawing order for each tile that may touch `area`, given in the layer's pixels.
/// `foot` is the bottom left of where the tile goes.
template <class Visit>
void for_each_tile(const TileMap& map, const TileGrid& grid, Rect area, Visit visit) {
  const auto [width, height] = map.tile_size;
  const Rect reach = map.tiles->reach;
  const Point first{floor_divide(area.x - reach.right(), width) + 1, floor_divide(area.y - reach.bottom(), height)};
  const Point last{floor_divide(area.right() - 1 - reach.x, width),
                   floor_divide(area.bottom() - 1 - reach.y, height) - 1};
  const Rect cells = Rect{first.x, first.y, last.x - first.x + 1, last.y - first.y + 1} & grid.extent();
  const int step = map.draws_leftwards ? -1 : 1;
  for (int row = 0; row < cells.height; ++row) {
    const int y = map.draws_upwards ? cells.bottom() - 1 - row : cells.y + row;
    for (int done = 0; done < cells.width;) {
      const int x = map.draws_leftwards ? cells.right() - 1 - done : cells.x + done;
      const int inside = x & (TileGrid::chunk_side - 1);
      const int count = std::min(cells.width - done, map.draws_leftwards ? inside + 1 : TileGrid::chunk_side - inside);
      const Cell* const run = grid.run_from({x, y});
      for (int at = 0; run != nullptr && at != count * step; at += step) {
        if (const Tile* const tile = map.tile(run[at]))
          visit(*tile, run[at], Point{(x + at) * width, (y + 1) * height} + tile->offset);
      }
      done += count;
    }
  }
}

const Image& image_at(const Tile& tile, Duration time) {
  return tile.animation.frames.empty() ? tile.image : tile.animation.at(time).image;
}

struct Pose {
  Pose(const Tile& tile, const Image& image, Cell cell, Point foot)
      : look{.flip_x = cell.flip_x(),
             .flip_y = cell.flip_y(),
             .transpose = cell.transpose(),
             .scale = cell.transpose() ? Vec2{tile.scale.y, tile.scale.x} : tile.scale},
        at(foot -
           Vec2{0, look.scale.y * static_cast<float>(cell.transpose() ? image.size().width : image.size().height)}
               .rounded()) {}

  Look look;
  Point at;
};

class MapTracker final : public detail::TrackerOf<MapView> {
public:
  using TrackerOf::TrackerOf;

  std::optional<Placement> update() override {
    const Seen now{followed().edition(), followed().at.rounded(), followed().layer,    followed().visible,
                   followed().parallax,  followed().first_layer,  followed().end_layer};
    if (std::exchange(seen_, now) == now) return std::nullopt;
    return Placement{followed().visible ? detail::everywhere : Rect{}, followed().layer};
  }

  void animate(const View& view, std::vector<Rect>& changed) override {
    const Duration before = std::exchange(time_, view.time);
    const TileMap& map = followed().map();
    if (!map.tiles->animated || before == view.time || !followed().visible) return;
    for (const MapLayer& layer : shown_layers()) {
      const Point origin = origin_of(layer, view);
      for_each_tile(map, layer.cells, view.screen.moved(-origin), [&](const Tile& tile, Cell cell, Point foot) {
        if (!layer.visible || image_at(tile, before) == image_at(tile, view.time)) return;
        for (const Duration time : {before, view.time}) {
          const Image& image = image_at(tile, time);
          const Pose pose{tile, image, cell, foot + origin};
          changed.push_back(pose.look.bounds(image.size(), pose.at));
        }
      });
    }
  }

  void draw(Canvas& canvas, const View& view) const override {
    for (const MapLayer& layer : shown_layers()) {
      if (!layer.visible) continue;
      const Point origin = origin_of(layer, view) - view.screen.corner();
      if (layer.kind == MapLayer::Kind::image) draw_image(canvas, layer, origin);
      const bool unshaded = layer.tint == colors::white && layer.opacity >= 1;
      for_each_tile(followed().map(), layer.cells, canvas.clip().moved(-origin),
                    [&](const Tile& tile, Cell cell, Point foot) {
                      const Image& image = image_at(tile, view.time);
                      if (unshaded && cell.bits == cell.id() && tile.scale == Vec2{1, 1}) {
                        canvas.draw(image, foot + origin - Point{0, image.size().height});
                        return;
                      }
                      Pose pose{tile, image, cell, foot + origin};
                      pose.look.tint = layer.tint;
                      pose.look.opacity = layer.opacity;
                      canvas.draw(image, pose.at, pose.look);
                    });
    }
  }

private:
  using Seen = std::tuple<std::pair<std::shared_ptr<const void>, std::uint64_t>, Point, int, bool, bool, std::size_t,
                          std::size_t>;

  [[nodiscard]] std::span<const MapLayer> shown_layers() const {
    const std::span<const MapLayer> all = followed().map().layers;
    const std::size_t end = std::min(followed().end_layer, all.size());
    return all.first(end).subspan(std::min(followed().first_layer, end));
  }

  // As in Tiled, parallax is nil when the middle of the screen is on the map's parallax origin.
  [[nodiscard]] Point origin_of(const MapLayer& layer, const View& view) const {
    const Vec2 away = Vec2{view.screen.centre()} - Vec2{followed().at.rounded()} - followed().map().parallax_origin;
    const Vec2 lag =
        followed().parallax ? Vec2{away.x * (1 - layer.parallax.x), away.y * (1 - layer.parallax.y)} : Vec2{};
    return followed().at.rounded() + (layer.offset + lag).rounded();
  }

  static void draw_image(Canvas& canvas, const MapLayer& layer, Point origin) {
    if (layer.image.empty()) return;
    const auto [width, height] = layer.image.size();
    const Rect clip = canvas.clip();
    const Point first{layer.repeat_x ? origin.x + (floor_divide(clip.x - origin.x, width) * width) : origin.x,
                      layer.repeat_y ? origin.y + (floor_divide(clip.y - origin.y, height) * height) : origin.y};
    for (int y = first.y; y < (layer.repeat_y ? clip.bottom() : first.y + 1); y += height) {
      for (int x = first.x; x < (layer.repeat_x ? clip.right() : first.x + 1); x += width) {
        canvas.draw(layer.image, {x, y}, {.tint = layer.tint, .opacity = layer.opacity});
      }
    }
  }

  Seen seen_;
  Duration time_{};
};

}  // namespace

Shown Stage::show(const MapView& map) { return track(std::make_unique<MapTracker>(map), &map.anchor); }

}  // namespace tickweave
