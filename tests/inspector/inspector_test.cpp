#include <imgui.h>

#include <tickweave/core/files.hpp>
#include <tickweave/engine.hpp>
#include <tickweave/inspector.hpp>

#include "support/behaviours.hpp"
#include "support/files.hpp"

namespace {

using Event = tw::InputEvent;

/// A window that draws nothing, at which a test sits. OpenGL does nothing without a context.
class BlindWindow final : public tw::Window {
public:
  [[nodiscard]] tw::Size size() const override { return {320, 180}; }
  [[nodiscard]] tw::Size window_size() const override { return {1280, 720}; }
  [[nodiscard]] tw::Rect picture_area() const override { return tw::Rect::of(window_size()); }
  void present(const tw::Canvas& /*picture*/, std::span<const tw::Rect> /*changed*/) override {}
  void set_fullscreen(bool /*fullscreen*/) override {}
  [[nodiscard]] bool fullscreen() const override { return false; }
  tw::DrawnOver draw_over(const sf::Drawable& /*drawable*/) override { return {}; }
  tw::DrawnOver set_overlay(tw::WindowOverlay& given) override {
    overlay = &given;
    return {};
  }
  void poll(std::vector<Event>& events) override {
    for (const Event& event : std::exchange(done, {})) {
      if (!overlay->take(event)) events.push_back(event);
    }
  }

  tw::WindowOverlay* overlay = nullptr;
  std::vector<Event> done;
};

tw::Quest<> chores(tw::QuestContext<Meadow>& q) {
  co_await q.delay("wait", 1h);
  q.once("pay", [](Meadow& meadow) { meadow.score += 50; });
  co_await q.delay("rest", 1h);
}

tw::Behaviour<> drift(Me self) {
  self.act([](MeadowGame& game) { game.log.emit(tw::Talked{"%s %n"}); });
  co_await self.during(100ms, [](Critter& hero, tw::Duration) { ++hero.x; });
}

tw::Rules<Meadow> meadow_rules() {
  return {.quests = Behaviours{}.add("chores", chores).add("drift", drift, &Meadow::hero),
          .begin = [](MeadowGame& game) {
            game.quests.start("chores");
            game.behaviours.start(drift);
          }};
}

// Places in the inspector's first layout.
constexpr tw::Point filter_box{1100, 60};
constexpr tw::Point first_row{900, 82};
constexpr tw::Point look_ahead_box{803, 182};
constexpr tw::Point second_skip_button{1166, 239};
constexpr tw::Point scrubber_start{10, 702};
constexpr tw::Point from_button{350, 680};
constexpr tw::Point to_button{450, 680};
constexpr tw::Point loop_button{550, 680};

/// A game that is being recorded, with an inspector over it.
struct Desk {
  Desk() {
    simulation.set_rules(meadow_rules());
    simulation.keep_timeline();
    must(simulation.record(scratch / "game", {}));
    engine.begin_run(tw::forever());
  }

  void act(std::vector<Event> events = {}) {
    window->done = std::move(events);
    for (int frame = 0; frame < 12; ++frame) engine.frame();
  }
  void press(tw::Control control) { act({Event::press(control), Event::release(control)}); }
  void click(tw::Point at) {
    act({Event::mouse_move(at), Event::press(tw::MouseButton::left), Event::release(tw::MouseButton::left)});
  }
  void open(const std::string& panel) {
    inspector.show(panel);
    act();
  }

  /// The recording, which must replay to the present state.
  tw::Replay recording() {
    must(simulation.finish());
    tw::Replay replay = must(tw::Replay::load(scratch / "game"));
    tw::Simulation again;
    again.set_rules(meadow_rules());
    again.replay(replay);
    while (!again.over()) again.step();
    must(again.finish());
    CHECK(again.hash() == simulation.hash());
    return replay;
  }

  Scratch scratch;
  BlindWindow* window = new BlindWindow;
  tw::Engine engine{std::unique_ptr<tw::Display>{window}, {.pace = tw::Pace::virtual_time}};
  tw::Simulation& simulation = engine.simulation();
  tw::Inspector inspector{engine};
};

}  // namespace

TEST_CASE("looking at every panel, typing, pausing and stepping leave a recording as it would have been") {
  Desk used;
  used.press(tw::Key::f3);
  for (const char* const panel : {"Tasks", "Quests", "Actors", "Log", "Frames", "World"}) {
    used.open(panel);
    used.click(first_row);
    used.press(tw::MouseButton::wheel_down);
  }
  used.click(filter_box);
  used.act({Event::press(tw::Key::x), Event::text('x'), Event::release(tw::Key::x)});
  used.press(tw::Key::f6);
  const std::int64_t paused_at = used.simulation.tick();
  used.press(tw::Key::f7);
  CHECK(used.simulation.tick() == paused_at + 1);
  used.press(tw::Key::f6);
  used.press(tw::Key::f3);
  CHECK_FALSE(used.window->overlay->showing());
  static_cast<void>(used.recording());

  Desk left_alone;
  while (left_alone.simulation.tick() < used.simulation.tick()) left_alone.engine.frame();
  static_cast<void>(left_alone.recording());
  CHECK(must(tw::read_file(used.scratch / "game")) == must(tw::read_file(left_alone.scratch / "game")));
}

TEST_CASE_METHOD(Desk, "the game still gets the keys, and the mouse beside the panels") {
  open("World");
  act({Event::press(tw::Key::d), Event::mouse_move({50, 60}), Event::press(tw::MouseButton::left)});
  CHECK(engine.input().held(tw::Key::d));
  CHECK(engine.input().held(tw::MouseButton::left));
  act({Event::mouse_move(first_row), Event::release(tw::MouseButton::left)});
  CHECK_FALSE(engine.input().held(tw::MouseButton::left));
}

TEST_CASE_METHOD(Desk, "skipping to a step changes the game, and the recording says so") {
  open("Quests");
  click(look_ahead_box);
  click(second_skip_button);
  CHECK(simulation.game<Meadow>().world.score == 50);
  CHECK(std::get<tw::Edit>(recording().actions.rbegin()->second).what == "quest 'chores' was skipped to step 'rest'");
}

TEST_CASE_METHOD(Desk, "a game's own panel that changes the world is recorded too") {
  tw::Point button;
  inspector.add_panel<Meadow>("Cheats", [&button](MeadowGame& game) {
    if (ImGui::Button("Heal")) game.world.hero.health = 99;
    button = tw::Vec2{ImGui::GetItemRectMin().x + 5, ImGui::GetItemRectMin().y + 5}.rounded();
  });
  open("Cheats");
  click(button);
  CHECK(simulation.game<Meadow>().world.hero.health == 99);
  const tw::Replay replay = recording();
  CHECK(replay.actions.size() == 2);
  CHECK(std::get<tw::Edit>(replay.actions.rbegin()->second).what == "in the panel 'Cheats'");
}

TEST_CASE_METHOD(Desk, "the scrubber seeks and pauses, steps follow the timeline, and a marked moment loops") {
  open("World");
  click(to_button);
  click(scrubber_start);
  CHECK(engine.paused());
  const tw::TimelineSpan sought = *simulation.timeline();
  CHECK(sought.now == 0);
  press(tw::Key::f7);
  CHECK(simulation.timeline()->now == 1);
  CHECK(simulation.timeline()->last == sought.last);
  click(from_button);
  click(loop_button);
  CHECK(simulation.timeline()->looped.value().from == 1);
  CHECK_FALSE(engine.paused());
  click(loop_button);
  CHECK_FALSE(simulation.timeline()->looped);
  static_cast<void>(recording());
}

TEST_CASE_METHOD(Desk, "a problem is shown while the inspector is shut, and takes no input") {
  inspector.set_problem("100%s wrong");
  act({Event::mouse_move({20, 20}), Event::press(tw::MouseButton::left)});
  CHECK(window->overlay->showing());
  CHECK(engine.input().held(tw::MouseButton::left));
  inspector.set_problem("");
  act();
  CHECK_FALSE(window->overlay->showing());
}

TEST_CASE("a timeline that gives way lets a game await background work") {
  tw::Engine engine{std::make_unique<tw::Headless>(tw::Size{8, 8}), {.pace = tw::Pace::virtual_time}};
  engine.simulation().keep_timeline({.gives_way = true});
  engine.run(engine.background([] { return 1; }));
  CHECK_FALSE(engine.simulation().timeline());
}
