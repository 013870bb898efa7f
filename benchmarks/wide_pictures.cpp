#include <unistd.h>
#include <format>

#include <cmath>
#include <tickweave/core/files.hpp>
#include <tickweave/core/random.hpp>
#include <tickweave/render.hpp>

#include "wide.hpp"

namespace bench {
namespace {

namespace tw = tickweave;

constexpr tw::Size screen{640, 360};

int side_for(int area) { return static_cast<int>(std::lround(std::sqrt(area))); }

tw::Canvas noise(tw::Size size) {
  tw::Random random{3};
  tw::Canvas canvas{size};
  for (int y = 0; y < size.height; ++y) {
    for (tw::Pixel& pixel : canvas.row(y)) pixel = tw::Color::hex(random.between(0U, 3U) * 0x4a3b2cU);
  }
  return canvas;
}

/// A step changes something and draws a frame, and counts as so many operations if the picture changed.
struct Staged final : Contestant {
  Staged(tw::Size size, int operations) : stage(size), per_step(operations) {}

  void step() override {
    change(++steps);
    if (!stage.render().empty()) count += per_step;
  }
  [[nodiscard]] std::int64_t operations() const override { return count; }

  template <class Thing>
  Thing& show(Thing thing) {
    const auto kept = std::make_shared<Thing>(std::move(thing));
    things.push_back(kept);
    shown.push_back(stage.show(*kept));
    return *kept;
  }

  tw::Stage stage;
  int per_step;
  int steps = 0;
  std::int64_t count = 0;
  std::vector<std::shared_ptr<void>> things;
  std::vector<tw::Shown> shown;
  std::function<void(int step)> change = [this](int step) { stage.camera.x = static_cast<float>(step % 2); };
};

std::unique_ptr<Contestant> text(int characters) {
  auto staged = std::make_unique<Staged>(tw::Size{1280, 720}, characters);
  tw::Text& page = staged->show(tw::Text{.color = tw::colors::gold, .width = 1280});
  while (std::ssize(page.text) < characters) page.text += "The mill wheel turns, and the rats grow bold. ";
  staged->change = [&page](int step) { page.text.front() = static_cast<char>('A' + (step % 2)); };
  return staged;
}

std::unique_ptr<Staged> noisy(int pixels) {
  const tw::Size size{side_for(pixels), side_for(pixels)};
  auto staged = std::make_unique<Staged>(size, pixels);
  staged->show(tw::Sprite{.image = tw::Image{noise(size)}});
  return staged;
}

template <class Filter>
auto filtered(Filter filter) {
  return [filter](int pixels) {
    auto staged = noisy(pixels);
    staged->show(filter);
    return staged;
  };
}

auto scaled(const tw::Scaler& scaler) {
  return [scaler](int pixels) {
    auto staged = noisy(pixels);
    staged->stage.set_scaler(scaler);
    return staged;
  };
}

auto sprites(tw::Sprite model, bool sorted) {
  return [=](int count) {
    auto staged = std::make_unique<Staged>(screen, count);
    staged->stage.sort_by_y(0, sorted);
    tw::Random random{4};
    std::vector<tw::Sprite*> all;
    for (int at = 0; at < count; ++at) {
      all.push_back(&staged->show(model));
      all.back()->at = {random.between(0, screen.width), random.between(0, screen.height)};
    }
    staged->change = [all, random](int) mutable {
      for (tw::Sprite* const sprite : all) sprite->at.y += static_cast<float>(random.between(-1, 1));
    };
    return staged;
  };
}

/// One sprite comes and one goes in each frame, and the rest stand still.
std::unique_ptr<Contestant> one_more_sprite(int count) {
  auto staged = std::make_unique<Staged>(screen, count);
  tw::Random random{4};
  const tw::Image image{noise({4, 4})};
  for (int at = 0; at < count; ++at) {
    const tw::Vec2 place{random.between(0, screen.width), random.between(0, screen.height)};
    staged->show(tw::Sprite{.image = image, .at = place, .layer = at % 4});
  }
  const tw::Sprite& spark = staged->show(tw::Sprite{.image = image, .layer = 1});
  staged->change = [&scene = *staged, &spark](int) { scene.shown.back() = scene.stage.show(spark); };
  return staged;
}

/// A square map of random tiles in a temporary folder, with its cells as numbers, as Tiled saves them by default.
class MapFile {
public:
  MapFile(int cells, const std::string& extension) : side(side_for(cells)), path(folder_ / ("map" + extension)) {
    tw::Random random{5};
    std::string data = "1";
    for (int cell = 1; cell < side * side; ++cell) data += std::format(",{}", random.between(1, 256));
    constexpr std::string_view tmx =
        R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="16" tileheight="16">)"
        R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>)"
        R"(<layer width="{0}" height="{0}"><data encoding="csv">{1}</data></layer></map>)";
    constexpr std::string_view json =
        R"({{"orientation":"orthogonal","width":{0},"height":{0},"tilewidth":16,"tileheight":16,"type":"map",)"
        R"("tilesets":[{{"firstgid":1,"tilewidth":16,"tileheight":16,"image":"tiles.png"}}],)"
        R"("layers":[{{"type":"tilelayer","width":{0},"height":{0},"data":[{1}]}}]}})";
    std::filesystem::create_directory(folder_);
    const std::string map = extension == ".tmx" ? std::format(tmx, side, data) : std::format(json, side, data);
    check(noise({256, 256}).save_png(folder_ / "tiles.png") && tw::write_file(path, map),
          "cannot write " + path.string());
  }
  MapFile(const MapFile&) = delete;
  MapFile& operator=(const MapFile&) = delete;
  ~MapFile() { std::filesystem::remove_all(folder_); }

private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / std::format("tickweave-bench-{}", ::getpid());

public:
  int side;
  std::filesystem::path path;
};

std::unique_ptr<Contestant> scrolling(int cells) {
  auto staged = std::make_unique<Staged>(screen, 1);
  staged->show(tw::MapView{tw::TileMap::load(MapFile{cells, ".tmx"}.path).value()});
  staged->change = [&stage = staged->stage](int step) { stage.camera = {step * 7, step * 3}; };
  return staged;
}

auto loading(const std::string& extension) {
  return [extension](int cells) {
    return stepping([file = std::make_shared<MapFile>(cells, extension)] {
      const tw::TileMap map = tw::TileMap::load(file->path).value();
      check(map.tile(map.layers.at(0).cells[{file->side - 1, file->side - 1}]) != nullptr, "the map's end is missing");
      return static_cast<std::size_t>(file->side) * static_cast<std::size_t>(file->side);
    });
  };
}

}  // namespace

std::vector<Wide> wide_pictures() {
  constexpr int million = 1'000'000;
  constexpr Plan few{1, 1, 3, 0};
  const tw::Image image{noise({16, 16})};
  return {
      {"text", "letter", 10'000, text},
      {"fade", "pixel", million, filtered(tw::Fade{.amount = 0.5F})},
      {"tint", "pixel", million, filtered(tw::Tint{tw::colors::gold})},
      {"greyscale", "pixel", million, filtered(tw::Greyscale{0.8F})},
      {"scanlines", "pixel", million, filtered(tw::Scanlines{})},
      {"nearest", "pixel", million, scaled(tw::nearest(2))},
      {"scale2x", "pixel", million, scaled(tw::scale2x())},
      {"y-sorted sprites", "sprite", 100'000, sprites({.image = image}, true), few},
      {"one more sprite", "sprite", 100'000, one_more_sprite},
      {"flipped sprites", "sprite", 10'000, sprites({.image = image, .tint = tw::colors::gold, .flip_x = true}, false)},
      {"turned sprites", "sprite", 10'000, sprites({.image = image, .scale = {1.5, 1.5}, .rotation = 30}, false), few},
      {"scrolling map", "frame", million, scrolling, {5, 50, 5, 0}},
      {"map from TMX", "cell", million, loading(".tmx"), few},
      {"map from JSON", "cell", million, loading(".json"), few}};
}

}  // namespace bench
