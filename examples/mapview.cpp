// Shows a Tiled map, or writes it as a picture.

#include <CLI/CLI.hpp>
#include <tickweave/engine.hpp>
#include <tickweave/render/window.hpp>

namespace tw = tickweave;

namespace {

tw::Result<> write_picture(tw::MapView view, const std::string& map_file, const std::string& picture_file) {
  const tw::Rect bounds = view.map().bounds();
  if (bounds.empty() || std::max(bounds.width, bounds.height) > tw::Image::max_side) {
    return tw::fail(map_file + ": is " + std::to_string(bounds.width) + " by " + std::to_string(bounds.height) +
                    " pixels, and a picture must be from 1 to " + std::to_string(tw::Image::max_side) +
                    " along each side");
  }
  tw::Stage stage{bounds.size()};
  stage.background = tw::colors::clear;
  view.at = -bounds.corner();
  view.parallax = false;
  const tw::Shown shown = stage.show(view);
  stage.render();
  return stage.picture().save_png(picture_file);
}

tw::Task<> browse(tw::Engine& engine, tw::MapView view) {
  constexpr double pixels_per_second = 400;
  tw::Stage& stage = engine.stage();
  const tw::Text help{
      .text = "Arrows scroll, Escape quits", .at = {4, stage.size().height - 14}, .shadow = tw::colors::black};
  const std::array shown{stage.show(view), stage.show(help)};
  stage.background = view.map().background.a == 255 ? view.map().background : tw::Color::hex(0x30343c);
  stage.camera = view.map().bounds().corner();
  for (;;) {
    const tw::Duration step = co_await tw::next_tick();
    const tw::Vec2 way{engine.input().axis(tw::Key::left, tw::Key::right),
                       engine.input().axis(tw::Key::up, tw::Key::down)};
    stage.camera += way * (pixels_per_second * tw::to_seconds(step));
  }
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app{"Shows the tile and image layers of a Tiled map."};
  std::string map_file;
  std::string picture_file;
  app.add_option("map", map_file, "A .tmx, .tmj or .json file")->required();
  const CLI::Option* const screenshot =
      app.add_option("--screenshot", picture_file, "Write the whole map to this PNG instead; needs no display");
  CLI11_PARSE(app, argc, argv);

  tw::Result<tw::TileMap> map = tw::TileMap::load(map_file);
  if (!map) return tw::report(map.error());
  const tw::MapView view{std::move(*map)};
  if (*screenshot) {
    const tw::Result<> written = write_picture(view, map_file, picture_file);
    return written ? 0 : tw::report(written.error());
  }
  auto window = tw::open_window({.title = "tickweave: " + map_file, .size = {640, 360}});
  if (!window) return tw::report({window.error().message + "; --screenshot needs none"});
  tw::Engine engine{std::move(*window), {.quit_key = tw::Key::escape}};
  engine.run(browse(engine, view));
}
