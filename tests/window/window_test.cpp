#include <SFML/Graphics.hpp>
#include <tickweave/render/window.hpp>

#include "render/pictures.hpp"
#include "support/desktop.hpp"

using tw::InputEvent;

// One case, since SFML keeps its connection to the first X server that it meets.
TEST_CASE("a window shows its canvas, follows the user, and reports input") {
  ::setenv("DISPLAY", "", 1);
  CHECK_THAT(error_of(tw::open_window()), has("no display"));

  Desktop desktop;
  ::setenv("DISPLAY", desktop.name().c_str(), 1);
  const auto window = must(tw::open_window({.size = {40, 20}, .scale = 3}));
  REQUIRE(eventually([&] { return desktop.find_window(); }));
  std::vector<InputEvent> events;
  const auto after_polling = [&](const std::function<bool()>& holds) {
    return eventually([&] {
      window->poll(events);
      return holds();
    });
  };
  const auto shows = [&](tw::Point at, tw::Color color) {
    return after_polling([&] { return desktop.pixel(at) == color; });
  };
  const auto reports = [&](InputEvent event) {
    return after_polling([&] { return std::ranges::count(events, event) > 0; });
  };

  tw::Stage stage{window->size()};
  stage.background = tw::colors::blue;
  tw::Sprite dot{.image = image_of("r"), .at = {10, 5}};
  const tw::Shown shown = stage.show(dot);
  const auto present = [&] { window->present(stage.picture(), stage.render()); };
  present();
  dot.at.y = 15;
  present();
  CHECK(shows({32, 47}, tw::colors::red));
  CHECK(shows({32, 17}, tw::colors::blue));

  INFO("resized, it is letterboxed at a whole scale without a new frame");
  desktop.act({"windowsize", "--sync", "WINDOW", "220", "200"});
  CHECK(shows({10 + 50, 50 + 75}, tw::colors::red));
  CHECK(shows({9, 100}, tw::colors::black));
  desktop.act({"windowunmap", "--sync", "WINDOW", "windowmap", "--sync", "WINDOW"});
  CHECK(shows({10 + 54, 50 + 79}, tw::colors::red));

  desktop.act({"windowfocus", "WINDOW", "mousemove", "--window", "WINDOW", "62", "127", "click", "3", "click", "4",
               "key", "a", "Left"});
  CHECK(reports(InputEvent::release(tw::Key::left)));
  for (const InputEvent event :
       {InputEvent::mouse_move({10, 15}), InputEvent::press(tw::MouseButton::right),
        InputEvent::press(tw::MouseButton::wheel_up), InputEvent::press(tw::Key::a), InputEvent::text(U'a')}) {
    CHECK(std::ranges::count(events, event) > 0);
  }

  sf::RectangleShape overlay{{2, 2}};
  overlay.setFillColor(sf::Color::Green);
  tw::DrawnOver drawn = window->draw_over(overlay);
  present();
  CHECK(shows({19, 59}, tw::colors::green));
  drawn = {};
  present();
  CHECK(shows({19, 59}, tw::colors::blue));

  desktop.act({"key", "F11"});
  CHECK(after_polling(
      [&] { return window->fullscreen() && desktop.find_window() && desktop.window_size() == tw::Size{1280, 720}; }));
  CHECK(shows({320, 40 + 480}, tw::colors::red));
  desktop.close_window();
  CHECK(reports(InputEvent::quit()));
}
