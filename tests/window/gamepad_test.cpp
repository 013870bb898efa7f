#include "sfml/translator.hpp"
#include "support/catch.hpp"

TEST_CASE("a stick presses a direction past half way, and does not chatter") {
  using Event = tw::detail::WindowEvent;
  tw::detail::Translator translator;
  std::vector<tw::InputEvent> events;
  for (const float position : {40.0F, 60.0F, 45.0F, 55.0F, -90.0F, 0.0F}) {
    translator.translate(
        {.kind = Event::Kind::pad_axis, .code = static_cast<int>(sf::Joystick::Axis::Y), .amount = position}, events);
  }
  translator.translate({.kind = Event::Kind::pad_button, .code = 7, .down = true}, events);
  using Pad = tw::PadButton;
  CHECK(events == std::vector{tw::InputEvent::press(Pad::stick_down), tw::InputEvent::release(Pad::stick_down),
                              tw::InputEvent::press(Pad::stick_up), tw::InputEvent::release(Pad::stick_up),
                              tw::InputEvent::press(Pad::start)});
}
