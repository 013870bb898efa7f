#pragma once

#include <tickweave/core/random.hpp>
#include <tickweave/coro/scope.hpp>
#include <tickweave/gameplay/save/detail/save_requests.hpp>
#include <tickweave/gameplay/script/quest_book.hpp>
#include <tickweave/gameplay/script/quest_catalog.hpp>

namespace tickweave {

/// The parts of a Game that do not depend on its world.
class GameBase {
public:
  GameBase(const GameBase&) = delete;
  GameBase& operator=(const GameBase&) = delete;
  virtual ~GameBase() = default;

  /// Throws Misuse in mid-tick: a task awaits tick_end() first.
  [[nodiscard]] SaveGame save(std::string title = {}, Bytes thumbnail = {}) const;

  /// Gives `taken` a save as soon as there can be one: at once between ticks, and otherwise at the end of this tick, or
  /// as the game is destroyed if that comes first.
  void save_soon(std::string title, Bytes thumbnail, SaveTaken taken) const;

  /// The hash() that a save would have. Its cost does not depend on the log's history.
  [[nodiscard]] std::uint64_t state_hash() const;

  /// One of the catalog's clocks. Its time and scale are saved, and its pauses are not. Throws Misuse if there is none.
  [[nodiscard]] const Clock& clock_named(std::string_view name) const {
    return behaviour_runner_->lanes().named(name).clock;
  }

  // For the simulation and the checkers, which load a game in two moves: read(), and then resume().

  /// Loads all of `save` into this new game, but runs no quest or behaviour yet.
  [[nodiscard]] Result<> read(const SaveGame& save);

  /// Runs them up to where they were. In a debug build it fails if a behaviour changes the world as it does so.
  [[nodiscard]] Result<> resume();

  /// A quiet probe keeps what a load does to behaviours off stderr too.
  void set_probe(const detail::QuestProbe& probe);

  /// A save in which unordered containers keep the order that they have in memory.
  [[nodiscard]] SaveGame save_unsorted() const;

  [[nodiscard]] detail::BehaviourRunner& behaviour_runner() const { return *behaviour_runner_; }
  [[nodiscard]] detail::QuestRunner& quest_runner() const { return *quest_runner_; }
  [[nodiscard]] Bytes encoded_world(bool sorted = true) const;

  const Services services;

  /// Play time. It follows the scheduler's game clock; its time and scale are saved.
  const Clock clock;
  GameLog log{clock};
  Random random;

protected:
  GameBase(const Scheduler& scheduler, std::uint64_t seed, const Services& given, std::string_view game_name,
           detail::QuestRunner* quests, detail::BehaviourRunner* behaviours);

  /// Takes the saves that still wait for the end of the tick.
  void serve_save_requests() const noexcept { save_requests_.serve(); }

private:
  virtual void sync_world(Archive& archive) = 0;

  [[nodiscard]] bool at_rest() const;
  void check_at_rest() const;
  /// It is valid until the next call.
  [[nodiscard]] const Bytes& state(bool sorted = true) const;
  [[nodiscard]] SaveGame save_now(std::string title, Bytes thumbnail) const;
  [[nodiscard]] Task<> serve_at_tick_end() const;

  std::string_view game_name_;
  // These belong to the Game, since quests and behaviours must end before the world does.
  detail::QuestRunner* quest_runner_;
  detail::BehaviourRunner* behaviour_runner_;
  mutable Bytes state_;  // Kept, so that hashing in each tick finds its memory ready.
  mutable detail::SaveRequests save_requests_;
  mutable Job serving_;
};

/// One playthrough: everything that is saved, and the ordinary tasks that end with it.
/// World is your own state, with a sync(). With a `static constexpr std::string_view name` too, saves of other games
/// are refused.
template <class World>
class Game final : public GameBase {
public:
  Game(const Scheduler& scheduler, const QuestCatalog<World>& catalog, std::uint64_t seed = 0, World start = World{},
       const Services& given = {})
      : GameBase(scheduler, seed, given, name(), &runner_, &minds_),
        world(std::move(start)),
        minds_(clock, log, catalog.behaviours_, this),
        runner_(clock, log, catalog.scripts_, this) {}
  ~Game() override { serve_save_requests(); }

  /// Builds a new game beside any that is running, and touches nothing else. The world is loaded over `blank`, which
  /// can carry what is not saved. A quest that no longer fits is suspended, and such a behaviour starts again; that
  /// does not fail the load.
  [[nodiscard]] static Result<std::unique_ptr<Game>> load(const Scheduler& scheduler,
                                                          const QuestCatalog<World>& catalog, const SaveGame& save,
                                                          World blank = World{}, const Services& given = {}) {
    auto game = std::make_unique<Game>(scheduler, catalog, 0, std::move(blank), given);
    const Result<> loaded = game->read(save).and_then([&] { return game->resume(); });
    if (!loaded) return fail(loaded.error());
    return game;
  }

  /// The same, from a file. The error names it.
  [[nodiscard]] static Result<std::unique_ptr<Game>> load(const Scheduler& scheduler,
                                                          const QuestCatalog<World>& catalog,
                                                          const std::filesystem::path& file, World blank = World{},
                                                          const Services& given = {}) {
    return read_save(file).and_then([&](const SaveGame& save) {
      return naming(file.string(), load(scheduler, catalog, save, std::move(blank), given));
    });
  }

  /// Spawns `task` in `tasks`, but starts it in the next tick, so that a game which was just loaded is still as saved.
  void start_next_tick(Task<> task) { tasks.spawn(after_tick(std::move(task))); }

  /// The world's name, or nothing.
  [[nodiscard]] static constexpr std::string_view name() { return detail::name_if_any<World>(); }

  World world;

private:
  detail::BehaviourRunner minds_;
  detail::QuestRunner runner_;

public:
  QuestBook quests{runner_};
  BehaviourBook<World> behaviours{minds_};
  Scope tasks{clock};  ///< For animation and UI. They are not saved.

private:
  void sync_world(Archive& archive) override { detail::Values::any(archive, world); }

  static Task<> after_tick(Task<> task) {
    co_await next_tick();
    co_await task;
  }
};

}  // namespace tickweave
