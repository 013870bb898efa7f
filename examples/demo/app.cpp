#include "app.hpp"

#include <tickweave/core/files.hpp>
#include <tickweave/render/window.hpp>

namespace demo {
namespace {

tw::Task<> show_toast(tw::Stage& stage, std::string line) {
  tw::Text text{.text = std::move(line),
                .layer = tw::ui_layer + 300,
                .color = ink::gold,
                .width = screen.width - 20,
                .align = tw::Align::centre};
  const int height = text.layout().size().height;
  text.at = {10, screen.height - height - 1};
  const tw::Box plate{
      {0, screen.height - height - 1, screen.width, height + 1}, ink::dark, tw::colors::clear, text.layer};
  const std::array shown{stage.show(plate), stage.show(text)};
  co_await tw::delay(3s);
}

}  // namespace

tw::Result<Assets> Assets::load() {
  const auto beside = tw::program_folder();
  if (!beside) return tw::fail(beside.error());
  const std::filesystem::path folder = *beside / "tickweave-demo-assets";

  auto actors = tw::Sheet::load(folder / "actors.json");
  if (!actors) return tw::fail(actors.error());
  const auto lantern = tw::Image::load(folder / "lit_lantern.png");
  if (!lantern) return tw::fail(lantern.error());
  Assets assets{std::move(*actors), *lantern, {}, {}};
  for (const std::string name : {"village", "woods", "crypt"}) {
    const auto map = tw::TileMap::load(folder / (name + ".tmx"));
    if (!map) return tw::fail(map.error());
    assets.areas.emplace(name, Area{tw::MapView{*map}, tw::Solids{*map}});
  }
  for (const std::string name : {"swing", "hit", "hurt", "pickup", "blip", "fanfare", "slam", "meadow", "crypt"}) {
    const auto sound =
        (name == "meadow" || name == "crypt" ? tw::load_music : tw::load_sound)(folder / (name + ".wav"));
    if (!sound) return tw::fail(sound.error());
    assets.sounds[name] = *sound;
  }
  return assets;
}

App::App(tw::Engine& running_on, Assets loaded, std::uint64_t first_seed)
    : engine(running_on), assets(std::move(loaded)), seed(first_seed) {
  engine.input().bind("menu", {tw::Key::escape, tw::PadButton::start});
  engine.input().bind("journal", {tw::Key::j, tw::PadButton::north});
  engine.input().bind("skip", {tw::Key::tab, tw::PadButton::select});
  engine.stage().sort_by_y(0);
  engine.stage().background = ink::dark;
  engine.volume = 0.6F;
  background.spawn(tw::debug_overlay(engine));
}

void App::toast(std::string text) {
  toasting = engine.scheduler().ui_clock().spawn(show_toast(engine.stage(), std::move(text)));
}

}  // namespace demo
