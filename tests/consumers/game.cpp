#include <tickweave/engine.hpp>
#include <tickweave/render/window.hpp>

#include "errand.hpp"

int main() {
  auto window = tw::open_window();
  if (!window) return tw::report(window.error());
  tw::Engine engine{std::move(*window)};
  // These need every library behind the loaders.
  if (tw::TileMap::load("none.tmx") || tw::Font::load("none.ttf", 12) || tw::load_sound("none.wav")) return 1;
  engine.run(play(engine.scheduler()));
}
