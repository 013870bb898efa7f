#include "drawing.hpp"

#include <tickweave/core/random.hpp>
#include <tickweave/render.hpp>

#include "report.hpp"

namespace bench {
namespace {

namespace tw = tickweave;

constexpr tw::Size screen{640, 360};

// A disc with a soft edge: clear, solid and part-covered pixels, as sprites have.
tw::Image disc(int side) {
  tw::Canvas canvas{{side, side}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double out = tw::Vec2{x + 0.5 - (side / 2.0), y + 0.5 - (side / 2.0)}.length() / (side / 2.0);
      const auto alpha = static_cast<std::uint8_t>(std::clamp((1 - out) * 3, 0.0, 1.0) * 255);
      canvas[{x, y}] = tw::Color{static_cast<std::uint8_t>(x * 8), static_cast<std::uint8_t>(y * 8), 200, alpha};
    }
  }
  return tw::Image{std::move(canvas)};
}

tw::Point somewhere(tw::Random& random, int side) {
  return {random.between(0, screen.width - side), random.between(0, screen.height - side)};
}

void run_sprites(Report& report, int side, double target) {
  tw::Random random{1};
  SpriteJob job{tw::Canvas{screen, tw::colors::grey}, disc(side), std::vector<tw::Point>(5000)};
  for (tw::Point& place : job.places) place = somewhere(random, side);
  SpriteJob theirs = job;
  Contestants contestants;
  contestants.push_back(stepping([&] {
    for (const tw::Point place : job.places) job.canvas.draw(job.image, place);
    return job.places.size();
  }));
#ifdef TICKWEAVE_HAS_PIXMAN
  contestants.push_back(on_pixman(theirs));
#else
  report.skip("pixman", "it is not installed");
#endif
  const std::vector<Measured> results = measure(contestants, {2, 5, 25});
  Row row{"sprites",
          std::to_string(side) + "x" + std::to_string(side),
          results[0].nanoseconds,
          "ns",
          "pixman",
          std::nullopt,
          target};
  if (results.size() > 1) {
    row.theirs = results[1].nanoseconds;
    check(job.canvas == theirs.canvas, "pixman drew other pixels");
  }
  report.add(row);
}

/// A tile map under 16×16 sprites that together are as large as the screen.
class Scene {
public:
  static constexpr int side = 16;
  static constexpr int sprite_count = screen.width * screen.height / (side * side);

  Scene() {
    tw::Random random{2};
    const tw::Image image = disc(side);
    for (tw::Sprite& sprite : sprites_) {
      sprite = {.image = image, .at = somewhere(random, side)};
      shown_.push_back(stage.show(sprite));
    }
    shown_.push_back(stage.show(ground_));
  }

  tw::Stage& move(int count) {
    step_ = -step_;
    for (tw::Sprite& sprite : std::span{sprites_}.first(static_cast<std::size_t>(count))) sprite.at.x += step_;
    return stage;
  }

  tw::Stage stage{screen};

private:
  static tw::TileMap make_ground() {
    tw::TileMap map;
    map.tile_size = {side, side};
    auto tiles = std::make_shared<tw::TileMap::Tiles>();
    tiles->list.emplace_back().image = tw::Image::filled(map.tile_size, tw::colors::green);
    tiles->places = {0, 1};
    tiles->reach = {0, -side, side, side};
    map.tiles = tiles;
    tw::TileGrid& cells = map.layers.emplace_back().cells;
    for (int y = 0; y < 64; ++y) cells.set_row({0, y}, std::vector(64, tw::Cell{1}));
    return map;
  }

  tw::MapView ground_{make_ground()};
  std::vector<tw::Sprite> sprites_{sprite_count};
  std::vector<tw::Shown> shown_;
  float step_ = 2;
};

void run_dirty(Report& report, int percent, double target) {
  Scene tracked;
  Scene full;
  const int moving = Scene::sprite_count * percent / 100;
  Contestants contestants;
  contestants.push_back(stepping([&] { return tracked.move(moving).render().empty() ? 0U : 1U; }));
  contestants.push_back(stepping([&] { return full.move(moving).render_all().empty() ? 0U : 1U; }));
  const std::vector<Measured> results = measure(contestants, {10, 100, 25});
  check(tracked.stage.picture() == full.stage.picture(), "a partial redraw differs from a full one");
  report.add({"dirty rectangles", std::to_string(percent) + "% moves", results[0].nanoseconds / 1000, "us",
              "full redraw", results[1].nanoseconds / 1000, target});
}

}  // namespace

void run_drawing(Report& report) {
  if (report.begins("sprites")) {
    run_sprites(report, 16, 2.5);
    run_sprites(report, 32, 2);
  }
  if (report.begins("dirty rectangles")) {
    run_dirty(report, 1, 10);
    run_dirty(report, 100, 1 / 1.1);
  }
}

}  // namespace bench
