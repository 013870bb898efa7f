// The manual's examples, with what they take for granted. Those that claim a result are run.

#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <asio/write.hpp>
#include <iostream>
#include <list>
#include <thread>
#include <tickweave/core/files.hpp>
#include <tickweave/coro/loop/asio.hpp>
#include <tickweave/engine.hpp>
#include <tickweave/gameplay/quest_checks.hpp>
#include <tickweave/render/window.hpp>

#include "support/files.hpp"
#include "support/tasks.hpp"

using Path = std::vector<tw::Point>;
Path find_path(const tw::TileGrid& /*grid*/, tw::Point from, tw::Point to) { return {from, to}; }
tw::Task<> scene() { co_await tw::delay(1s); }
tw::Task<> pause_menu() { co_await tw::delay(1s); }
tw::Task<> game(tw::Input& input) { co_await input.pressed(tw::Key::space); }

#include "log-and-quests-cpp-1"
#include "saves-and-replays-cpp-1"
#include "tasks-cpp-1"
#include "tasks-cpp-3"
#include "tasks-cpp-4"
// These need the above.
#include "README-cpp-1"
#include "asio-cpp-1"
#include "cheat-sheet-cpp-3"
#include "log-and-quests-cpp-3"
#include "log-and-quests-cpp-4"
#include "log-and-quests-cpp-5"
#include "ready-made-parts-cpp-3"
#include "saves-and-replays-cpp-3"
#include "simulation-cpp-3"

namespace later {
#include "saves-and-replays-cpp-2"
}

using Context = tw::QuestContext<World>;
using Catalog = tw::QuestCatalog<World>;
void pay(World& world, int gold) { world.gold += gold; }

namespace first {
#include "patching-cpp-1"
#include "patching-cpp-6"
}  // namespace first
namespace added {
#include "patching-cpp-2"
#include "patching-cpp-7"
}  // namespace added
namespace renamed {
#include "patching-cpp-3"
}
namespace moved {
#include "patching-cpp-4"
}
namespace appended {
#include "patching-cpp-5"
}

namespace one_call {
#include "simulation-cpp-1"
}
using one_call::play;

/// The examples' files go into a scratch folder.
class Workplace {
public:
  Workplace() { std::filesystem::current_path(scratch_.path()); }
  Workplace(const Workplace&) = delete;
  Workplace& operator=(const Workplace&) = delete;
  ~Workplace() { std::filesystem::current_path(before_); }

private:
  std::filesystem::path before_ = std::filesystem::current_path();
  Scratch scratch_;
};

tw::Engine headless() {
  return tw::Engine{std::make_unique<tw::Headless>(tw::Size{320, 180}),
                    {.pace = tw::Pace::virtual_time, .tick_limit = 600}};
}

TEST_CASE("a guard runs to its first wait, and a volley ends with its guards") {
#include "tasks-cpp-2"
  const tw::Job all_three = scheduler.spawn(volley(log));
  scheduler.tick(400ms);
  log.emit(Hit{7});
  scheduler.tick(16ms);
  CHECK(job.done());
  CHECK(!all_three.done());
  scheduler.tick(2s);
  CHECK(all_three.done());
}

TEST_CASE("a wait of your own") {
  tw::Scheduler scheduler;
  Gate gate;
  const tw::Job job = scheduler.spawn(opened(gate));
  scheduler.tick(1s);
  CHECK(!job.done());
  gate.waiters.wake_all();
  scheduler.tick(1s);
  CHECK(job.done());
}

tw::Task<> pausing(tw::Scheduler& scheduler) {
#include "time-and-input-cpp-2"
  CHECK(scheduler.game_clock().now() == 0s);
}

tw::Task<> jumping(tw::Input& input) {
#include "time-and-input-cpp-3"
}

TEST_CASE("a menu runs while the game is paused, and an action has two controls") {
  tw::Scheduler scheduler;
  tw::Input input{scheduler};
  const tw::Job job = scheduler.spawn(tw::all(pausing(scheduler), jumping(input)));
  input.feed(tw::InputEvent::press(tw::PadButton::south));
  scheduler.tick(1s);
  CHECK(job.done());
}

TEST_CASE("the profiler's trace is written") {
  const Workplace workplace;
  tw::Scheduler scheduler;
#include "debugging-cpp-1"
  CHECK(written);
}

tw::Task<> talk(tw::Loop& loop, asio::ip::tcp::socket& from, asio::ip::tcp::socket& to) {
  std::string unread;
  asio::write(from, asio::buffer(std::string{"move 1\nmove 2\nmo"}));
  Trace lines;
  for (int attempt = 0; attempt < 4; ++attempt) {
    const auto line = co_await tw::timeout(read_line(loop, to, unread), 200ms);
    lines.push_back(line ? line->value() : "too slow");
    if (!line) asio::write(from, asio::buffer(std::string{"ve 3\n"}));
  }
  const Trace expected{"move 1", "move 2", "too slow", "move 3"};
  CHECK(lines == expected);
}

tw::Task<> background(tw::Loop& loop, tw::TileGrid grid, tw::Point from, tw::Point to) {
#include "asio-cpp-2"
  CHECK(path.value().back() == to);
}

TEST_CASE("read_line gives one line and keeps the rest, and background work gives its result") {
  tw::Loop loop;
  asio::ip::tcp::acceptor acceptor{loop.io(), {asio::ip::address_v4::loopback(), 0}};
  asio::ip::tcp::socket from{loop.io()};
  from.connect(acceptor.local_endpoint());
  asio::ip::tcp::socket to = acceptor.accept();
  CHECK(loop.run(tw::all(talk(loop, from, to), background(loop, {}, {1, 2}, {3, 4}))) == tw::Stop::finished);
}

TEST_CASE("the rat hunt pays once, however often it is loaded") {
  tw::Scheduler scheduler;
  const std::uint64_t seed = 1;
#include "log-and-quests-cpp-2"
  const tw::SaveGame old_save = game.save();
  game.log.emit(tw::Talked{"miller"});
  for (int rat = 0; rat < 5; ++rat) game.log.emit(tw::Killed{"rat"});
  scheduler.tick(1s);
  CHECK(game.world.gold == 50);
  CHECK(tw::Game<World>::load(scheduler, catalog, game.save()).value()->world.gold == 50);
  const Catalog old_catalog = catalog;
#include "testing-quests-cpp-1"
  CHECK(summary == "reloaded after 100 of 100 ticks, over 5 steps and 0 scenes\n");
#include "testing-quests-cpp-2"
  CHECK(must(report).empty());
#include "testing-quests-cpp-3"
  CHECK(fit_to_ship);
}

TEST_CASE("a quest is skipped ahead, and another is made from parameters") {
  tw::Scheduler scheduler;
  Catalog catalog = Catalog{}.add("rat_hunt", rat_hunt).add("ring", lost_ring);
  tw::Game<World> game{scheduler, catalog};
#include "testing-quests-cpp-4"
  CHECK(there);
#include "log-and-quests-cpp-6"
  CHECK(marker == tw::Point{40, 12});
  scheduler.tick(1s);
  CHECK(game.world.gold == 10);
  CHECK(game.quests.list().size() == 1);
}

TEST_CASE("a later world loads the first") {
  const later::World world = must(tw::from_bytes<later::World>(tw::to_bytes(World{.gold = 5})));
  CHECK(world.coins == 15);
}

TEST_CASE("each patch of the manual does what it says") {
  tw::Scheduler scheduler;
  auto game = std::make_unique<tw::Game<World>>(scheduler, Catalog{}.add("mill", first::mill));
  const auto kill = [&](const std::string& beast, int count) {
    for (; count > 0; --count) game->log.emit(tw::Killed{beast});
    scheduler.tick(1s);
    return game->world.gold;
  };
  const auto patch = [&](const Catalog& catalog) {
    game = must(tw::Game<World>::load(scheduler, catalog, game->save()));
  };
  game->quests.start("mill");
  game->log.emit(tw::Talked{"miller"});
  kill("rat", 3);
  SECTION("steps added") {
    patch(Catalog{}.add("mill", added::mill));
    CHECK(kill("rat", 1) == 61);
  }
  SECTION("renamed") {
    patch(renamed::catalog);
    CHECK(kill("rat", 2) == 60);
  }
  SECTION("moved") {
    patch(Catalog{}.add("mill", moved::mill).add("cellar", moved::cellar));
    CHECK(kill("rat", 2) == 60);
  }
  SECTION("appended") {
    kill("rat", 2);
    patch(appended::catalog);
    CHECK(kill("rat king", 1) == 160);
  }
}

TEST_CASE("the manual's index becomes an id") {
  tw::Engine engine = headless();
  tw::Ui ui{engine};
  tw::Game<World> game{engine.scheduler(), Catalog{}.add("gift", first::gift), 0, {}, tw::Services{}.add(ui)};
  game.quests.start("gift");
  must(game.quests.skip_to("gift", "collect"));
  CHECK(must(tw::check_patch(Catalog{}.add("gift", added::gift), game.save())).empty());
}

TEST_CASE("a recording replays, and a slot loads") {
  const Workplace workplace;
  const std::uint64_t seed = 1;
  tw::SaveSlots slots{"saves"};
#include "simulation-cpp-2"
  {
    tw::Engine engine = headless();
    engine.simulation().set_rules(rules, tw::standard_services(engine, slots));
#include "saves-and-replays-cpp-4"
    CHECK((begun && ended));
  }
  tw::Engine engine = headless();
  engine.simulation().set_rules(rules, tw::standard_services(engine, slots));
  const int status = [&] {
#include "saves-and-replays-cpp-5"
    return same ? 0 : 1;
  }();
  CHECK(status == 0);

  tw::Engine player{std::make_unique<tw::Headless>(tw::Size{320, 180})};
  player.simulation().set_rules(rules, tw::standard_services(player, slots));
  player.simulation().new_game(seed);
  CHECK(player.run(save_and_load(player.simulation(), slots)) == tw::Stop::finished);
  CHECK(slots.read("mill"));
}

TEST_CASE("a game in a loop of your own") {
#include "simulation-cpp-2"
  tw::Engine engine = headless();
#include "simulation-cpp-4"
  CHECK(frames == 601);  // There is one before the first tick.

  rules.play = [](tw::Game<World>& /*game*/) { return scene(); };
  const std::vector<tw::InputEvent> events;
#include "simulation-cpp-5"
  CHECK(back);
  CHECK(simulation.game<World>().world.gold == 10);
}

TEST_CASE("a moved sprite is redrawn, and a foe that is shot leaves the stage") {
  tw::Engine engine = headless();
  const tw::Image image = tw::Image::filled({8, 8}, tw::colors::white);
#include "drawing-and-content-cpp-1"
  std::list<Foe> foes;
  add_foe(engine, foes, image);
  CHECK(!engine.stage().render().empty());
  shoot(foes, {0, 0, 4, 4});
  CHECK(engine.scheduler().tasks().empty());
  CHECK(!engine.stage().render().empty());
  CHECK(engine.stage().render().empty());
}

tw::Task<> cheat_sheet(tw::Scheduler& scheduler, tw::Input& input, tw::GameLog& log, World& world, tw::Sprite& sprite,
                       tw::Random& random, std::uint64_t seed) {
#include "cheat-sheet-cpp-1"
  CHECK(sprite.at == tw::Vec2(80, 40));
  CHECK(hit.target == 7);
  CHECK(first.index() == 1);
  CHECK(!maybe);
#include "cheat-sheet-cpp-2"
#include "cheat-sheet-cpp-4"
  CHECK((!done && written && loaded));
#include "cheat-sheet-cpp-7"
  CHECK((roll >= 1 && roll <= 6));
}

TEST_CASE("the cheat sheet runs from top to bottom") {
  const Workplace workplace;
  tw::Engine engine = headless();
  tw::Scheduler& scheduler = engine.scheduler();
  tw::GameLog log{scheduler};
  World world{.gold = 10};
  tw::Sprite sprite;
  tw::Random random{1};
  const tw::Job job = scheduler.spawn(cheat_sheet(scheduler, engine.input(), log, world, sprite, random, 1));
  for (int tick = 0; tick < 300; ++tick) {
    engine.input().feed(tw::InputEvent::press(tw::Key::space));
    engine.input().feed(tw::InputEvent::release(tw::Key::space));
    log.emit(Hit{7});
    scheduler.tick(100ms);
  }
  CHECK(job.done());
}

// The rest need a display, a player or files of art, so they are only compiled.

tw::Task<> playing(tw::Engine& engine, tw::Input& input, tw::Scope& scope, tw::Game<World>& game, tw::Sheet sheet) {
#include "cheat-sheet-cpp-5"
#include "cheat-sheet-cpp-6"
}

tw::Task<> sounds_and_menus(tw::Engine& engine, tw::Sound chime, tw::Sound theme, tw::Clock clock) {
#include "drawing-and-content-cpp-3"
#include "ready-made-parts-cpp-1"
}

int windows_and_terminals() {
#include "drawing-and-content-cpp-2"
#include "time-and-input-cpp-1"
#include "time-and-input-cpp-4"
  return 0;
}

void moving(const tw::TileMap& map, tw::Sprite& hero, tw::Vec2 velocity, tw::Duration step, tw::Rect feet,
            std::vector<Foe>& foes, tw::Rect blade) {
#include "ready-made-parts-cpp-2"
}
