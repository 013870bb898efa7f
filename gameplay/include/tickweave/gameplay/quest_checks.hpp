#pragma once

// Helpers for your own tests. They need no test framework.

#include <set>
#include <tickweave/gameplay/game.hpp>

namespace tickweave {

/// A script of what happens to a game.
template <class World>
struct Playthrough {
  /// Called before each tick, counted from 0. It starts quests, emits events and changes the world.
  std::function<void(Game<World>& game, int tick)> script{};
  int ticks = 0;
  Duration step = TickRate{}.step(0);
  std::uint64_t seed = 0;
  std::function<World()> blank = [] { return World{}; };  ///< For a new game, and to load over.
  Services services{};
};

/// What loading an old save does to one quest.
struct QuestChange {
  [[nodiscard]] std::string text() const;

  std::string quest;
  QuestStatus status = QuestStatus::active;  ///< After the load.
  std::string problem{};                     ///< Why it is suspended.
  std::vector<std::string> ran{};            ///< Steps that were done during the load, such as a new reward.
  std::vector<std::string> now_waits_for{};  ///< Steps under way that were not.
  std::vector<std::string> not_reached{};    ///< Steps that were under way and no longer are.
  bool sent_backwards = false;               ///< It now waits for something that lies before where the player was.
};

namespace detail {

/// A step that began or was done, or the end of a tick.
struct Moment {
  int tick = 0;
  std::string what;
  std::uint64_t state = 0;
  friend bool operator==(const Moment&, const Moment&) = default;
};

[[nodiscard]] std::string describe_step(const std::string& quest, const std::string& step, bool done);
[[nodiscard]] Result<> compare_moments(const std::vector<Moment>& straight, const std::vector<Moment>& reloaded);

/// `known` holds the steps that the patched game has, if those are known.
[[nodiscard]] Result<std::vector<QuestChange>> compare_quests(const SaveGame& save, const GameBase& loaded,
                                                              const std::optional<std::set<std::string>>& known);

template <class World>
Result<std::vector<Moment>> play_through(const QuestCatalog<World>& catalog, const Playthrough<World>& play,
                                         bool reloading) {
  std::vector<Moment> moments;
  Scheduler scheduler;
  auto game = std::make_unique<Game<World>>(scheduler, catalog, play.seed, play.blank(), play.services);
  for (int tick = 0; tick < play.ticks; ++tick) {
    game->quests.on_step = [&](const std::string& quest, const std::string& step, bool done) {
      const SaveGame world{{}, to_bytes(game->world) + to_bytes(game->random)};
      moments.push_back({tick, describe_step(quest, step, done), world.hash()});
    };
    if (play.script) play.script(*game, tick);
    scheduler.tick(play.step);
    const SaveGame save = game->save();
    moments.push_back({tick, {}, save.hash()});
    if (!reloading || game->quests.playing()) continue;

    auto loaded = Game<World>::load(scheduler, catalog, save, play.blank(), play.services);
    if (!loaded) return fail("the save of tick " + std::to_string(tick) + " does not load", loaded.error());
    game = std::move(*loaded);
    if (game->state_hash() == save.hash()) continue;
    const auto changes = compare_quests(save, *game, std::nullopt);
    return fail("loading the save of tick " + std::to_string(tick) + " changed the game: " +
                (changes && !changes->empty() ? changes->front().text() : "a sync() loads other values than it saves"));
  }
  return moments;
}

}  // namespace detail

/// Plays the script twice: straight through, and saving and loading after every tick that is outside a `play`.
/// The error names the first step at which they differ, which happens when a quest depends on a global, or on a member
/// that sync() leaves out.
template <class World>
[[nodiscard]] Result<> check_reloading(const QuestCatalog<World>& catalog, const Playthrough<World>& play) {
  const auto straight = detail::play_through(catalog, play, false);
  const auto reloaded = detail::play_through(catalog, play, true);
  if (!reloaded) return fail(reloaded.error());
  return detail::compare_moments(straight.value(), *reloaded);
}

/// Loads an old save into patched quests, and gives the quests that did not come back as they were.
/// A playthrough of the patched game tells it which steps were removed; without one, a quest whose current step was
/// removed also counts as sent backwards.
template <class World>
[[nodiscard]] Result<std::vector<QuestChange>> check_patch(const QuestCatalog<World>& patched, const SaveGame& save,
                                                           const Playthrough<World>& play = {}) {
  std::optional<std::set<std::string>> known;
  if (play.script) {
    known.emplace();
    const auto moments = detail::play_through(patched, play, false);
    for (const detail::Moment& moment : moments.value()) known->insert(moment.what);
  }
  const Scheduler scheduler;
  const auto game = Game<World>::load(scheduler, patched, save, play.blank(), play.services);
  if (!game) return fail(game.error());
  return detail::compare_quests(save, **game, known);
}

}  // namespace tickweave
