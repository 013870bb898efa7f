#include <tickweave/engine.hpp>

#include "support/tasks.hpp"

namespace {

struct UiRig {
  void press(tw::Control control) {
    engine.inject(tw::InputEvent::press(control));
    engine.inject(tw::InputEvent::release(control));
    engine.run(tw::delay(20ms));
  }

  [[nodiscard]] bool blank() { return engine.stage().picture() == tw::Canvas{{320, 180}, tw::colors::black}; }

  tw::Engine engine{std::make_unique<tw::Headless>(tw::Size{320, 180}), {.rate = 100, .pace = tw::Pace::virtual_time}};
  tw::Ui ui{engine};
  tw::Scope scope{engine.scheduler()};
};

}  // namespace

TEST_CASE_METHOD(UiRig, "a dialogue types, pages, takes an answer, and hides its presses from the game") {
  std::string text;
  for (int word = 0; word < 50; ++word) text += "word ";
  int answer = -1;
  int leaked = 0;
  scope.spawn(count(engine.input().any_control(), leaked));
  scope.spawn(keep(ui.ask("Miller", text, "Yes", "No", "Later"), answer));
  // Show the first page, turn it, and show the second.
  for (int time = 0; time < 3; ++time) press(tw::Key::space);
  press(tw::Key::escape);
  press(tw::Key::up);
  CHECK(ui.open());
  CHECK_FALSE(blank());
  press(tw::PadButton::south);
  CHECK(answer == 2);
  CHECK(leaked == 0);
  CHECK(blank());
}

TEST_CASE_METHOD(UiRig, "a long menu scrolls, can be cancelled, and leaves with its task") {
  const tw::Menu menu{"Many", std::vector<tw::MenuItem>(40, "item")};
  std::optional<int> choice;
  scope.spawn(keep(ui.choose(menu), choice));
  for (const tw::Key key : {tw::Key::up, tw::Key::up, tw::Key::enter}) press(key);
  CHECK(choice == 38);
  scope.spawn(keep(ui.choose(menu), choice));
  press(tw::Key::escape);
  CHECK_FALSE(choice);
  engine.run(tw::timeout(ui.choose(tw::Menu{"Empty"}), 1s));
  CHECK_FALSE(ui.open());
  CHECK(engine.run(tw::skippable(ui.say("", "Skipped"), tw::next_tick())) == tw::Stop::finished);
}

TEST_CASE_METHOD(UiRig, "the mouse points at and clicks a menu's items, if the theme allows it") {
  const bool allowed = GENERATE(false, true);
  tw::Ui pointed{engine, {.mouse = allowed}};
  const tw::Menu menu{"", {"First", "Second", "Third", "Fourth", "Fifth"}};
  std::optional<int> choice;
  tw::Job job = engine.scheduler().spawn(keep(pointed.choose(menu), choice));
  press(tw::MouseButton::left);
  CHECK_FALSE(job.done());
  engine.inject(tw::InputEvent::mouse_move({160, 90}));
  press(tw::MouseButton::left);
  CHECK(choice == (allowed ? std::optional{2} : std::nullopt));

  job = engine.scheduler().spawn(keep(pointed.choose(menu), choice));
  engine.inject(tw::InputEvent::mouse_move({160, 102}));
  engine.run(tw::delay(20ms));
  press(tw::Key::enter);
  CHECK(choice == (allowed ? 3 : 0));
}

TEST_CASE_METHOD(UiRig, "the list of objectives follows counts, countdowns and endings") {
  const auto catalog = tw::QuestCatalog<int>{}.add("quest", [](tw::QuestContext<int>& q) -> tw::Quest<> {
    co_await q.count<tw::Killed>("rats", 2).text("Rats");
    co_await q.delay("rest", 1min).text("Rest");
  });
  tw::Game<int> game{engine.scheduler(), catalog};
  tw::Text text;
  const tw::Job job = engine.scheduler().spawn(tw::show_objectives(game.quests, text));
  const auto shown_after = [&](tw::Duration time) {
    engine.run(tw::delay(time));
    return text.text;
  };
  CHECK(shown_after(200ms).empty());
  game.quests.start("quest");
  CHECK(shown_after(200ms) == "Rats 0/2\n");
  game.log.emit(tw::Killed{"rat"});
  CHECK(shown_after(200ms) == "Rats 1/2\n");
  game.log.emit(tw::Killed{"rat"});
  CHECK(shown_after(10'500ms) == "Rest 0:50\n");
  game.quests.abandon("quest");
  CHECK(shown_after(200ms).empty());
}

TEST_CASE("an objective shows its count or its time left") {
  CHECK(tw::to_text(tw::Objective{"", "Rats", 2, 5}) == "Rats 2/5");
  CHECK(tw::to_text(tw::Objective{"", "Dusk in", 1, tw::Duration{65s}.count(), true}) == "Dusk in 1:05");
}

TEST_CASE("movement slides along solid tiles, and never passes through one") {
  tw::TileMap map;
  map.area = {-4, -4, 8, 8};
  map.tile_size = {10, 10};
  const auto tiles =
      std::make_shared<tw::TileMap::Tiles>(tw::TileMap::Tiles{std::vector<tw::Tile>(2), {0, 1, 2}, {}, false});
  tiles->list[1].properties.values["solid"] = true;
  map.tiles = tiles;
  tw::MapLayer& layer = map.layers.emplace_back();
  layer.cells.set({0, 0}, {1});
  for (int y = -4; y < 4; ++y) layer.cells.set({-2, y}, {2});
  tw::MapObject& door = layer.objects.emplace_back();
  door.type = "door";
  door.size = {5, 5};

  const tw::Solids solids{map};
  CHECK(solids.move({5, 5}, {-1000, 0}, {0, 0, 4, 4}) == tw::Vec2{-10, 5});
  CHECK(solids.move({-10, 5}, {-8, 8}, {0, 0, 4, 4}) == tw::Vec2{-10, 13});
  CHECK(solids.move({5, 5}, {0, 1000}, {0, 0, 4, 4}) == tw::Vec2{5, 36});
  CHECK(tw::objects_in(map, "door", tw::Rect{4, 4, 2, 2}).size() == 1);
  CHECK(tw::objects_in(map, "door", tw::Rect{5, 4, 2, 2}).empty());
}
