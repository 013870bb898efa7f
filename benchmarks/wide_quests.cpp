#include <tickweave/gameplay/quest_checks.hpp>
#include <tickweave/gameplay/save/save_view.hpp>

#include "town.hpp"
#include "wide.hpp"

namespace bench {
namespace {

/// A game with so many quests under way, each in the middle of a race.
struct Hunts : Contestant {
  explicit Hunts(int quests) : size(quests) {
    game->log.set_retention(0s);
    for (int at = 0; at < size; ++at) game->quests.start("hunt " + std::to_string(at), "rounds");
    game->log.emit(tw::Talked{"miller"});
    game->log.emit(tw::Killed{"rat"});
    for (int tick = 0; tick < 2; ++tick) scheduler.tick(tick_time);
    check(game->world.gold == size, "the quests did not begin");
  }

  [[nodiscard]] std::int64_t operations() const override { return count; }

  int size;
  std::int64_t count = 0;
  tw::Scheduler scheduler;
  tw::QuestCatalog<Town> catalog = town_catalog();
  std::unique_ptr<TownGame> game = std::make_unique<TownGame>(scheduler, catalog);
};

struct Playing final : Hunts {
  using Hunts::Hunts;
  void step() override {
    for (int rat = 0; rat < 5; ++rat) game->log.emit(tw::Killed{"rat"});
    game->log.emit(tw::Talked{"miller"});
    scheduler.tick(tick_time);
    count = game->world.gold / 2;
  }
};

struct Saving final : Hunts {
  using Hunts::Hunts;
  void step() override {
    check(std::ssize(game->save().encode()) > std::int64_t{100} * size, "the save is too small");
    count += size;
  }
};

struct Loading final : Hunts {
  using Hunts::Hunts;
  void prepare() override {
    check(game->state_hash() == hash, "the loaded game differs");
    game.reset();
  }
  void step() override {
    game = TownGame::load(scheduler, catalog, tw::SaveGame::decode(file).value()).value();
    count += size;
  }
  tw::Bytes file = game->save().encode();
  std::uint64_t hash = game->state_hash();
};

struct Listing final : Hunts {
  using Hunts::Hunts;
  void step() override { count += std::ssize(game->quests.list()); }
};

struct Printing final : Hunts {
  using Hunts::Hunts;
  void step() override {
    check(tw::to_json(save).value().size() > save.state.size(), "the JSON is too small");
    count += size;
  }
  tw::SaveGame save = game->save();
};

/// It waits for half of a list of objectives.
tw::Quest<> census(tw::QuestContext<Town>& q, int people) {
  std::vector<tw::Step<tw::Talked>> visits;
  visits.reserve(static_cast<std::size_t>(people));
  for (int person = 0; person < people; ++person) {
    const std::string name = std::to_string(person);
    visits.push_back(q.event<tw::Talked>(name, name).text("Visit house {0}", person));
  }
  co_await q.some("census", visits.size() / 2, std::move(visits));
  co_await q.event<tw::Killed>("rest");
}

/// That quest is played, loaded, and read into a journal.
struct LongList final : Contestant {
  explicit LongList(int people) : size(people) {}

  void step() override {
    TownGame game{scheduler, catalog};
    game.quests.start("census", "census", size);
    for (int person = 0; person < size; person += 2) game.log.emit(tw::Talked{std::to_string(person)});
    scheduler.tick(tick_time);
    count += std::ssize(TownGame::load(scheduler, catalog, game.save()).value()->quests.journal("census"));
  }

  [[nodiscard]] std::int64_t operations() const override { return count; }

  int size;
  std::int64_t count = 0;
  tw::Scheduler scheduler;
  tw::QuestCatalog<Town> catalog = tw::QuestCatalog<Town>{}.add("census", census);
};

/// Every state of a hunt whose player can also earn gold, up to so many states.
struct Exploring final : Contestant {
  explicit Exploring(int states) {
    world.begin = [](TownGame& game) { game.quests.start("rounds"); };
    world.moves = {{"talk", tw::Talked{"miller"}}, {"kill", tw::Killed{"rat"}}, {"earn", [](TownGame& game) {
                                                                                   ++game.world.gold;
                                                                                 }}};
    world.exhaustive_states = world.most_states = static_cast<std::size_t>(states);
  }

  void step() override { count += static_cast<std::int64_t>(tw::explore(town_catalog(), world).states); }
  [[nodiscard]] std::int64_t operations() const override { return count; }

  tw::Exploration<Town> world;
  std::int64_t count = 0;
};

/// A game that logs 100 events in each tick, with so many in its history, and is hashed or saved after each.
template <bool Saves>
struct Logging final : Contestant {
  explicit Logging(int history) {
    game.log.set_retention(tick_time * (history / 100));
    for (int tick = 0; tick < history / 50; ++tick) log_a_tick();
  }

  void log_a_tick() {
    for (int event = 0; event < 100; ++event) game.log.emit(tw::Killed{"rat", event});
    scheduler.tick(tick_time);
  }

  void step() override {
    for (int tick = 0; tick < 100; ++tick, ++count) {
      log_a_tick();
      const std::uint64_t hash = Saves ? game.save().hash() : game.state_hash();
      check(std::exchange(last_hash, hash) != hash, "the hash did not follow the log");
    }
  }

  [[nodiscard]] std::int64_t operations() const override { return count; }

  std::int64_t count = 0;
  std::uint64_t last_hash = 0;
  tw::Scheduler scheduler;
  TownGame game{scheduler, town_catalog()};
};

template <class T>
std::unique_ptr<Contestant> make(int size) {
  return std::make_unique<T>(size);
}

}  // namespace

std::vector<Wide> wide_quests() {
  constexpr double frame_ms = 1000.0 / 60;
  constexpr Plan plan{1, 1, 7, 0};
  return {{"quests", "hunt", 10'000, make<Playing>, plan},
          {"quest list", "quest", 10'000, make<Listing>, plan},
          {"save", "quest", 10'000, make<Saving>, plan, frame_ms},
          {"load", "quest", 10'000, make<Loading>, plan, frame_ms},
          {"printed save", "quest", 10'000, make<Printing>, plan},
          {"list of steps", "step", 10'000, make<LongList>, plan},
          {"explorer", "state", 10'000, make<Exploring>, plan},
          {"history, hashed", "tick", 360'000, make<Logging<false>>, plan},
          {"history, saved", "tick", 360'000, make<Logging<true>>, plan}};
}

}  // namespace bench
