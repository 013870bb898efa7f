#include "render/pictures.hpp"

namespace {

struct Invert {
  void operator()(std::span<tw::Pixel> run, tw::Point /*start*/) const {
    for (tw::Pixel& pixel : run) std::swap(pixel.r, pixel.b);
  }
};

tw::TileMap random_map(tw::Random& random) {
  tw::TileMap map;
  map.tile_size = {16, 12};
  map.draws_leftwards = random.chance(0.5);
  map.draws_upwards = random.chance(0.5);
  const auto tiles = std::make_shared<tw::TileMap::Tiles>(
      tw::TileMap::Tiles{std::vector<tw::Tile>(2), {0, 1, 2}, {-3, -20, 23, 20}, true});
  tiles->list[0].image = tw::Image{noise(random, {20, 14})};
  tiles->list[1].offset = {-3, 0};
  tiles->list[1].animation = {{{tw::Image{noise(random, {9, 20})}, 30ms}, {tw::Image{noise(random, {12, 5})}, 50ms}}};
  map.tiles = tiles;
  tw::MapLayer& layer = map.layers.emplace_back();
  layer.parallax = {0.5, 1};
  for (int cell = 0; cell < 150; ++cell) {
    layer.cells.set({random.between(-20, 40), random.between(-3, 10)},
                    {(cell % 20 == 0 ? 2U : 1U) | (random.between(0U, 7U) << 29U)});
  }
  return map;
}

}  // namespace

TEST_CASE("layers, y-sorting, the camera and the UI layer decide what is where") {
  tw::Stage stage{{3, 3}};
  tw::Sprite low{.image = image_of("r r"), .at = {1, 1}};
  const tw::Sprite high{.image = image_of("g g"), .at = {1, 0}};
  const tw::Sprite fixed{.image = image_of("w"), .layer = tw::ui_layer};
  const std::array shown{stage.show(fixed), stage.show(low), stage.show(high)};
  CHECK(rendered(stage) == "wgk kgk krk");
  stage.sort_by_y(0);
  CHECK(rendered(stage) == "wgk krk krk");
  low.layer = -1;
  stage.camera = {-1, 0};
  CHECK(rendered(stage) == "wkg kkg kkr");
}

TEST_CASE("only what changed is redrawn") {
  auto stage = std::make_unique<tw::Stage>(tw::Size{320, 180});
  tw::Sprite sprite{.image = tw::Image::filled({8, 8}, tw::colors::red), .at = {16, 16}};
  tw::PixelLayer pixels{{8, 4}};
  tw::Shown shown = stage->show(sprite);
  const tw::Shown shown_pixels = stage->show(pixels);
  const auto changed = [&] {
    const auto areas = stage->render();
    return std::vector<tw::Rect>{areas.begin(), areas.end()};
  };
  CHECK(changed() == std::vector{tw::Rect{0, 0, 320, 180}});
  CHECK(changed().empty());
  sprite.at.x += 8;
  CHECK(changed() == std::vector{tw::Rect{16, 16, 16, 8}});
  pixels.edit().plot({}, tw::colors::blue);
  shown = {};
  CHECK(changed() == std::vector{tw::Rect{0, 0, 8, 4}, tw::Rect{24, 16, 8, 8}});
  stage.reset();
}

TEST_CASE("filters change what is below them, and scalers the whole picture") {
  tw::Stage stage{{2, 2}};
  const tw::Sprite world{.image = image_of("wr rr")};
  const tw::Sprite ui{.image = image_of("w"), .layer = tw::ui_layer};
  const std::array shown{stage.show(world), stage.show(ui)};
  const auto with = [&](const auto& filter) {
    const tw::Shown applied = stage.show(filter);
    return rendered(stage);
  };
  CHECK(with(tw::Fade{tw::colors::green, 1}) == "wg gg");
  CHECK(with(tw::Tint{tw::colors::blue}) == "wk kk");
  CHECK(with(tw::Scanlines{1}) == "wr kk");
  CHECK(with(Invert{}) == "wb bb");
  with(tw::Greyscale{});
  CHECK(stage.picture()[{1, 1}] == tw::Pixel{tw::Color{53, 53, 53}});
  stage.set_scaler(tw::nearest(2));
  CHECK(rendered(stage) == "wwrr wwrr rrrr rrrr");
  stage.set_scaler(tw::scale2x());
  CHECK(rendered(stage) == "wwrr wrrr rrrr rrrr");
}

TEST_CASE("a partial redraw equals a full one") {
  tw::Random random(static_cast<std::uint64_t>(GENERATE(range(0, 6))));
  const tw::Size size{random.between(400, 600), random.between(90, 130)};
  tw::Stage partial{size};
  tw::Stage full{size};
  std::vector<tw::Sprite> sprites(random.chance(0.3) ? 150 : 25);
  tw::MapView map{random_map(random)};
  tw::Text text{.text = "Åsa jumps", .shadow = tw::colors::red, .width = 30};
  tw::Box box{{5, 5, 30, 20}, some_color(random), some_color(random), 1};
  tw::PixelLayer pixels{{20, 20}};
  tw::Fade fade{tw::colors::blue, 0.2F};
  const tw::Scanlines scanlines;
  std::map<const void*, std::array<tw::Shown, 2>> shown;
  const auto show = [&](const auto& thing) { shown[&thing] = {partial.show(thing), full.show(thing)}; };
  const auto both = [&](const auto& change) {
    change(partial);
    change(full);
  };
  const auto somewhere = [&] {
    return tw::Vec2{random.between(-20, size.width) + random.fraction(), random.between(-20, size.height)};
  };
  for (tw::Sprite& sprite : sprites) {
    sprite = {.image = tw::Image{noise(random, {random.between(1, 12), random.between(1, 12)})}, .at = somewhere()};
    show(sprite);
  }
  std::apply([&](const auto&... things) { (show(things), ...); }, std::tie(map, text, box, pixels, fade, scanlines));

  int partial_frames = 0;
  for (int frame = 0; frame < 60; ++frame) {
    for (std::size_t change = random.between<std::size_t>(0, sprites.size() / 2); change > 0; --change) {
      tw::Sprite& sprite = sprites[random.between<std::size_t>(0, sprites.size() - 1)];
      switch (random.between(0, 9)) {
        case 0: sprite.scale = {(random.fraction() * 4) - 2, random.fraction() * 2}; break;
        case 1: sprite.rotation = static_cast<float>(random.between(-400, 400)); break;
        case 2: sprite.flip_x = std::exchange(sprite.flip_y, random.chance(0.5)); break;
        case 3: sprite.layer = std::array{0, 1, tw::ui_layer}[random.between<std::size_t>(0, 2)]; break;
        case 4: sprite.visible = random.chance(0.8); break;
        case 5: sprite.tint = some_color(random); break;
        case 6: sprite.origin = {random.fraction() * 9, 3}; break;
        case 7: random.chance(0.7) ? show(sprite) : void(shown.erase(&sprite)); break;
        default: sprite.at += tw::Vec2{random.between(-3, 3), random.between(-3, 3)};
      }
    }
    const tw::Vec2 spot = somewhere();
    switch (random.between(0, 29)) {
      case 0: both([&](tw::Stage& stage) { stage.camera = spot * 0.1; }); break;
      case 1: both([&](tw::Stage& stage) { stage.sort_by_y(0, frame % 3 != 0); }); break;
      case 2: both([&](tw::Stage& stage) { stage.set_scaler(frame % 2 == 0 ? tw::scale2x() : tw::nearest(2)); }); break;
      case 3: fade.amount = static_cast<float>(random.fraction()); break;
      case 4: map.edit().layers[0].cells.set({3, 3}, {2}); break;
      case 5: text.at = spot; break;
      case 6: text.revealed = random.between<std::size_t>(0, 9); break;
      case 7: text.scale = random.between(1, 2); break;
      case 8: box.area = tw::Rect::at(spot.rounded(), {25, 9}); break;
      case 9: pixels.edit().fill_circle({9, 9}, frame % 9, some_color(random)); break;
      case 10: pixels.at = spot; break;
      default: both([](tw::Stage& stage) { stage.time += 20ms; });
    }
    const auto changed = partial.render();
    full.render_all();
    if (changed.size() > 1) ++partial_frames;
    CAPTURE(frame);
    REQUIRE(partial.picture() == full.picture());
  }
  CHECK(partial_frames > 20);
}
