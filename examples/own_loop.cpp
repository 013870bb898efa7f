// The scheduler inside an SFML loop of your own: one call to tick() per frame.

#include <SFML/Graphics.hpp>
#include <tickweave/coro.hpp>

namespace tw = tickweave;
using namespace std::chrono_literals;

tw::Task<> bounce(tw::Vec2& at) {
  for (;;) {
    co_await tw::tween(at, {140, 140}, 1s, tw::Ease::out_bounce);
    co_await tw::tween(at, {140, 0}, 600ms, tw::Ease::in_out_quad);
  }
}

int main() {
  sf::RenderWindow window{sf::VideoMode::getDesktopMode(), "tickweave: your own loop"};
  window.setFramerateLimit(60);
  window.setSize({640, 360});
  window.setPosition({100, 100});
  window.setView(sf::View{{160, 90}, {320, 180}});

  tw::Scheduler scheduler;
  tw::Vec2 at{140, 0};
  const tw::Job job = scheduler.spawn(bounce(at));

  sf::CircleShape ball{20};
  for (sf::Clock clock; window.isOpen();) {
    scheduler.tick(std::chrono::microseconds{clock.restart().asMicroseconds()});
    ball.setPosition({at.x, at.y});
    window.clear();
    window.draw(ball);
    window.display();
#if SFML_VERSION_MAJOR >= 3
    window.handleEvents([&](const sf::Event::Closed&) { window.close(); });
#else
    for (sf::Event event{}; window.pollEvent(event);) {
      if (event.type == sf::Event::Closed) window.close();
    }
#endif
  }
}
