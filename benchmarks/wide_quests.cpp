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
          {"history, hashed", "tick", 360'000, make<Logging<false>>, plan},
          {"history, saved", "tick", 360'000, make<Logging<true>>, plan}};
}

}  // namespace bench
