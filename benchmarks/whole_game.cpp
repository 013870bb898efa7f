// What it costs that the whole game is a value: a quest's wake, the state hash, and the demo's timeline.

#include <tickweave/engine.hpp>

#include "demo/app.hpp"
#include "report.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;
namespace tw = tickweave;

struct Ping {
  static constexpr std::string_view name = "ping";
  [[nodiscard]] int key() const { return to; }
  void sync(auto& archive) { archive("to", to); }
  int to = 0;
};

struct Tally {
  std::int64_t wakes = 0;
  void sync(auto& archive) { archive("wakes", wakes); }
};

tw::Quest<tw::Pass<int>> one_ping(tw::QuestContext<Tally>& q, int key) {
  co_await q.event<Ping>("ping", key);
  q.once("count", [](Tally& tally) { ++tally.wakes; });
  co_return tw::again(key);
}

tw::Quest<> pings(tw::QuestContext<Tally>& q, int key) { co_await q.repeat("pings", key, one_ping); }

/// A tenth of the quests get their event in each tick, do one effect, and wait again.
struct QuestWakes final : Contestant {
  explicit QuestWakes(int quests) : size(quests) {
    game.log.set_retention(0s);
    for (int key = 0; key < size; ++key) game.quests.start(std::to_string(key), "pings", key);
  }

  void step() override {
    for (int key = ticks++ % 10; key < size; key += 10) game.log.emit(Ping{key});
    scheduler.tick(tick_time);
  }
  [[nodiscard]] std::int64_t operations() const override { return game.world.wakes; }

  int size;
  int ticks = 0;
  tw::Scheduler scheduler;
  tw::Game<Tally> game{scheduler, tw::QuestCatalog<Tally>{}.add("pings", pings)};
};

struct Columns {
  explicit Columns(std::size_t size = 0) : heights(size, 1.5F), kinds(size, 7) {}
  void change() { ++kinds.back(); }
  void sync(auto& archive) { archive("heights", heights, "kinds", kinds); }

  std::vector<float> heights;
  std::vector<int> kinds;
};

struct Records {
  struct Cell {
    float height = 1.5F;
    int kind = 7;
    void sync(auto& archive) { archive("height", height, "kind", kind); }
  };

  explicit Records(std::size_t size = 0) : cells(size) {}
  void change() { ++cells.back().kind; }
  void sync(auto& archive) { archive("cells", cells); }

  std::vector<Cell> cells;
};

template <class World>
void run_hash(Report& report, const std::string& name) {
  constexpr std::size_t size = 100'000;
  if (!report.begins(name) || report.within_limit({size}).empty()) return;
  const tw::Scheduler scheduler;
  tw::Game<World> game{scheduler, {}, 0, World{size}};
  World copy;
  std::uint64_t hash = 0;
  Contestants both;
  both.push_back(stepping([&] {
    game.world.change();
    const std::uint64_t before = std::exchange(hash, game.state_hash());
    check(hash != before, "the hash missed a change");
    return size;
  }));
  both.push_back(stepping([&] {
    game.world.change();
    copy = game.world;
    return size;
  }));
  const std::vector<Measured> measured = measure(both, {2, 10, 7, 1});
  report.add(
      {name + " /pair", grouped(size), measured[0].nanoseconds, "ns", "a copy", measured[1].nanoseconds, 1.0 / 3});
}

/// The demo with nothing drawn.
struct Demo {
  explicit Demo(bool keeps_timeline) {
    check(demo::add_app(services).has_value(), "the demo's assets are missing");
    engine.simulation().set_rules(demo::rules(), services);
    if (keeps_timeline) engine.simulation().keep_timeline();
    engine.simulation().new_game(1);
  }

  tw::Engine engine{std::make_unique<tw::Headless>(demo::screen),
                    {.pace = tw::Pace::virtual_time, .handle_signals = false}};
  tw::Services services = tw::standard_services(engine, tw::fail("no slots"));
};

using Presses = std::vector<std::vector<tw::InputEvent>>;

tw::Task<> note_presses(const tw::Input& input, Presses& presses) {
  for (std::vector<tw::Control> before;;) {
    co_await tw::tick_end();
    const std::vector<tw::Control> down = input.held_input().down;
    std::vector<tw::InputEvent>& events = presses.emplace_back();
    for (const tw::Control control : before) {
      if (std::ranges::find(down, control) == down.end()) events.push_back(tw::InputEvent::release(control));
    }
    for (const tw::Control control : down) {
      if (std::ranges::find(before, control) == before.end()) events.push_back(tw::InputEvent::press(control));
    }
    before = down;
  }
}

template <class Work>
double milliseconds_of(const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return tw::to_milliseconds(std::chrono::steady_clock::now() - began);
}

// One game: the bot's playthrough, and then the same presses again and again, which walk and fight at random.
void run_rewind(Report& report) {
  constexpr std::size_t ticks = 60UL * 60 * 60;
  Presses presses;
  Demo bot{false};
  bot.engine.run(tw::race(note_presses(bot.engine.input(), presses), demo::autoplay(bot.services.get<demo::App>())));
  const auto play_an_hour = [&presses](Demo& game) {
    return milliseconds_of([&] {
      for (std::size_t tick = 0; tick != ticks; ++tick) game.engine.simulation().step(presses[tick % presses.size()]);
    });
  };
  Demo without{false};
  Demo with{true};
  const double added = play_an_hour(with) - play_an_hour(without);
  tw::Simulation& simulation = with.engine.simulation();
  check(simulation.timeline()->first == 0, "the timeline forgot some of the hour");

  double slowest = 0;
  tw::Random random{1};
  for (int seek = 0; seek < 200; ++seek) {
    const auto tick = random.between<std::int64_t>(0, ticks);
    slowest = std::max(slowest, milliseconds_of([&] { check(simulation.seek(tick).has_value(), "a seek failed"); }));
  }
  const auto add = [&report](const std::string& name, double ours, const std::string& unit, double most) {
    report.add({.workload = "rewind " + name, .size = "an hour", .ours = ours, .unit = unit, .target = most});
  };
  add("memory", static_cast<double>(simulation.timeline()->bytes) / 1e6, "MB", 40);
  add("slowest seek", slowest, "ms", 50);
  add("upkeep /frame", 100 * added / ticks / tw::to_milliseconds(tick_time), "%", 5);
}

}  // namespace

void run_whole_game(Report& report) {
  if (report.begins("quest wake")) {
    constexpr double a_third_of_the_first_version = 1250.0 / 3;
    Measured measured;
    isolated([&] { measured = measure(std::make_unique<QuestWakes>(1000), {20, 100, 7, 0}); });
    report.add({.workload = "quest wake",
                .size = "1,000",
                .ours = measured.nanoseconds,
                .target = a_third_of_the_first_version});
  }
  run_hash<Columns>(report, "hash of arrays");
  run_hash<Records>(report, "hash of records");
  if (report.begins("rewind") && !report.within_limit({100'000}).empty()) run_rewind(report);
}

}  // namespace bench
