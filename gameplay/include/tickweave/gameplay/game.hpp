#pragma once

#include <tickweave/core/random.hpp>
#include <tickweave/coro/scope.hpp>
#include <tickweave/gameplay/save/detail/save_requests.hpp>
#include <tickweave/gameplay/script/quest_book.hpp>
#include <tickweave/gameplay/script/quest_catalog.hpp>

namespace tickweave {

namespace detail {
template <class World>
class RuledGame;
}

/// The parts of a Game that do not depend on its world.
class GameBase {
public:
  GameBase(const GameBase&) = delete;
  GameBase& operator=(const GameBase&) = delete;

  [[nodiscard]] const detail::QuestTable& quest_table() const { return quest_runner_->table; }

  const Services services;

  /// Play time. It follows the scheduler's game clock; its time and scale are saved.
  const Clock clock;
  GameLog log{clock};
  Random random;

protected:
  GameBase(const Scheduler& scheduler, std::uint64_t seed, const Services& given, detail::QuestRunner* runner);
  ~GameBase() = default;

  /// Throws Misuse in mid-tick.
  void check_at_rest() const;
  [[nodiscard]] SaveGame snapshot(SaveInfo info, Bytes world) const;
  [[nodiscard]] std::uint64_t hash(Bytes world) const;

  /// Restores all but the world, whose bytes it gives. The quests are not yet resumed.
  [[nodiscard]] Result<Bytes> restore(const SaveGame& save, std::string_view game);

  void request_save(std::function<SaveGame()> take, SaveTaken taken) const;

  /// Takes the saves that still wait for the end of the tick.
  void serve_save_requests() const noexcept { save_requests_.serve(); }

private:
  [[nodiscard]] bool at_rest() const;
  [[nodiscard]] Bytes state_with(Bytes world) const;
  [[nodiscard]] Task<> serve_at_tick_end() const;

  detail::QuestRunner* quest_runner_;  // It belongs to the Game, since quests must end before the world does.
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
      : GameBase(scheduler, seed, given, &runner_),
        world(std::move(start)),
        runner_(clock, log, catalog.scripts_, this) {}
  ~Game() { serve_save_requests(); }

  /// Builds a new game beside any that is running, and touches nothing else. The world is loaded over `blank`, which
  /// can carry what is not saved. A quest that no longer fits is suspended; that does not fail the load.
  [[nodiscard]] static Result<std::unique_ptr<Game>> load(const Scheduler& scheduler,
                                                          const QuestCatalog<World>& catalog, const SaveGame& save,
                                                          World blank = World{}, const Services& given = {}) {
    auto game = std::make_unique<Game>(scheduler, catalog, 0, std::move(blank), given);
    if (const Result<> loaded = game->read(save); !loaded) return fail(loaded.error());
    game->runner_.resume();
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

  /// Throws Misuse in mid-tick: a task awaits tick_end() first.
  [[nodiscard]] SaveGame save(std::string title = {}, Bytes thumbnail = {}) const {
    check_at_rest();
    return save_now(std::move(title), std::move(thumbnail));
  }

  /// Gives `taken` a save as soon as there can be one: at once between ticks, and otherwise at the end of this tick, or
  /// as the game is destroyed if that comes first.
  void save_soon(std::string title, Bytes thumbnail, SaveTaken taken) const {
    request_save([this, title, thumbnail] { return save_now(title, thumbnail); }, std::move(taken));
  }

  /// The hash() that a save would have. Its cost does not depend on the log's history.
  [[nodiscard]] std::uint64_t state_hash() const {
    check_at_rest();
    return hash(to_bytes(world));
  }

  /// Spawns `task` in `tasks`, but starts it in the next tick, so that a game which was just loaded is still as saved.
  void start_next_tick(Task<> task) { tasks.spawn(after_tick(std::move(task))); }

  /// The world's name, or nothing.
  [[nodiscard]] static constexpr std::string_view name() {
    if constexpr (NamedEvent<World>) return World::name;
    return {};
  }

  World world;

private:
  detail::QuestRunner runner_;

public:
  QuestBook quests{runner_};
  Scope tasks{clock};  ///< For AI, animation and UI. They are not saved.

private:
  friend detail::RuledGame<World>;

  /// Loads all of `save` into this new game, but runs no quest yet.
  [[nodiscard]] Result<> read(const SaveGame& save) {
    const Result<Bytes> bytes = restore(save, name());
    if (!bytes) return fail(bytes.error());
    Archive archive = Archive::loading_from(*bytes);
    archive(world);
    return naming("its world does not fit this build", archive.finish());
  }

  [[nodiscard]] SaveGame save_now(std::string title, Bytes thumbnail) const {
    return snapshot({.game = std::string{name()}, .title = std::move(title), .thumbnail = std::move(thumbnail)},
                    to_bytes(world));
  }

  static Task<> after_tick(Task<> task) {
    co_await next_tick();
    co_await task;
  }
};

}  // namespace tickweave
