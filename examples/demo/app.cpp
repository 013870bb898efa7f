#include "app.hpp"

#include <tickweave/core/files.hpp>

namespace demo {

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
    tw::MapView ground{*map};
    ground.layer = -2;  // Below the king's marks, which a load shows before it.
    assets.areas.emplace(name, Area{ground, tw::Solids{*map}});
  }
  for (const std::string name : {"swing", "hit", "hurt", "pickup", "blip", "fanfare", "slam", "meadow", "crypt"}) {
    const auto sound =
        (name == "meadow" || name == "crypt" ? tw::load_music : tw::load_sound)(folder / (name + ".wav"));
    if (!sound) return tw::fail(sound.error());
    assets.sounds[name] = *sound;
  }
  return assets;
}

App::App(const tw::Services& services, Assets loaded)
    : engine(services.get<tw::Engine>()),
      ui(services.get<tw::Ui>()),
      saves(services.get<tw::PlayerSaves>()),
      assets(std::move(loaded)) {
  engine.input().bind("menu", {tw::Key::escape, tw::PadButton::start});
  engine.input().bind("journal", {tw::Key::j, tw::PadButton::north});
  engine.input().bind("skip", {tw::Key::tab, tw::PadButton::select});
  engine.stage().sort_by_y(0);
  engine.stage().background = ink::dark;
  engine.volume = 0.6F;
  ui.set_theme({.blip = assets.sounds.at("blip")});
  saves.thumbnail_width = 64;
}

tw::Result<> add_app(tw::Services& services) {
  return Assets::load().map([&](Assets assets) { services.own(std::make_shared<App>(services, std::move(assets))); });
}

}  // namespace demo
