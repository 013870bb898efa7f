#pragma once

#include <tickweave/core/random.hpp>
#include <tickweave/coro/scope.hpp>
#include <tickweave/gameplay/script/quest_context.hpp>
#include <tickweave/gameplay/save/save_game.hpp>

namespace tickweave {

/// The quest scripts of a build, by the names that saves know them by. Copies are the same catalog.
template <class World>
class QuestCatalog {
public:
  using Script = Quest<> (*)(QuestContext<World>&);

  struct Options {
    std::string title{};  ///< By default, the name.
    void (*on_fail)(Game<World>&) = nullptr;
    void (*on_abandon)(Game<World>&) = nullptr;
  };

  /// Throws Misuse if the name is taken.
  QuestCatalog& add(const std::string& name, Script script, Options options = {}) {
    const auto hook = [](void (*call)(Game<World>&)) {
      return [call](void* game) {
        if (call != nullptr) call(*static_cast<Game<World>*>(game));
      };
    };
    const auto start = [script](detail::QuestRun& run, void* game) {
      return quest(script, run, *static_cast<Game<World>*>(game));
    };
    detail::QuestScript added{options.title.empty() ? name : options.title, start, hook(options.on_fail),
                              hook(options.on_abandon)};
    if (!scripts_->try_emplace(name, std::move(added)).second) throw Misuse{"two quests are named '" + name + "'"};
    return *this;
  }

private:
  friend Game<World>;

  static Task<> quest(Script script, detail::QuestRun& run, Game<World>& game) {
    QuestContext<World> context{run, game};
    co_await script(context).in(run.top);
  }

  std::shared_ptr<detail::QuestScripts> scripts_ = std::make_shared<detail::QuestScripts>();
};

/// The parts of a Game that do not depend on its world.
class GameBase {
public:
  GameBase(const GameBase&) = delete;
  GameBase& operator=(const GameBase&) = delete;

  /// Play time. It follows the scheduler's game clock; its time and scale are saved.
  const Clock clock;
  GameLog log{clock};
  Random random;

protected:
  GameBase(const Scheduler& scheduler, std::uint64_t seed) : clock(scheduler.game_clock().child()), random(seed) {}
  ~GameBase() = default;

  [[nodiscard]] SaveGame snapshot(SaveInfo info, Bytes world, const QuestBook& quests) const;

  /// Restores all but the world, whose bytes it gives. The quests are not yet resumed.
  [[nodiscard]] Result<Bytes> restore(const SaveGame& save, std::string_view game, QuestBook& quests);
};

/// One playthrough: everything that is saved, and the ordinary tasks that end with it.
/// World is your own state, with a sync(). With a `static constexpr std::string_view name` too, saves of other games
/// are refused.
template <class World>
class Game final : public GameBase {
public:
  Game(const Scheduler& scheduler, const QuestCatalog<World>& catalog, std::uint64_t seed = 0, World start = World{})
      : GameBase(scheduler, seed), world(std::move(start)), quests(clock, log, catalog.scripts_, this) {}

  /// Builds a new game beside any that is running, and touches nothing else. The world is loaded over `blank`, which
  /// can carry what is not saved. A quest that no longer fits is suspended; that does not fail the load.
  [[nodiscard]] static Result<std::unique_ptr<Game>> load(const Scheduler& scheduler,
                                                          const QuestCatalog<World>& catalog, const SaveGame& save,
                                                          World blank = World{}) {
    auto game = std::make_unique<Game>(scheduler, catalog, 0, std::move(blank));
    const Result<Bytes> bytes = game->restore(save, name(), game->quests);
    if (!bytes) return fail(bytes.error());
    Archive archive = Archive::loading_from(*bytes);
    archive(game->world);
    if (const Result<> read = archive.finish(); !read) return fail("its world does not fit this build", read.error());
    game->quests.resume();
    return game;
  }

  /// The same, from a file. The error names it.
  [[nodiscard]] static Result<std::unique_ptr<Game>> load(const Scheduler& scheduler,
                                                          const QuestCatalog<World>& catalog,
                                                          const std::filesystem::path& file, World blank = World{}) {
    return read_save(file).and_then(
        [&](const SaveGame& save) { return naming(file.string(), load(scheduler, catalog, save, std::move(blank))); });
  }

  /// Throws Misuse in mid-tick: a task awaits tick_end() first.
  [[nodiscard]] SaveGame save(std::string title = {}, Bytes thumbnail = {}) const {
    return snapshot({.game = std::string{name()}, .title = std::move(title), .thumbnail = std::move(thumbnail)},
                    to_bytes(world), quests);
  }

  [[nodiscard]] std::uint64_t state_hash() const { return save().hash(); }

  /// Spawns `task` in `tasks`, but starts it in the next tick, so that a game which was just loaded is still as saved.
  void start_next_tick(Task<> task) { tasks.spawn(after_tick(std::move(task))); }

  World world;
  QuestBook quests;
  Scope tasks{clock};  ///< For AI, animation and UI. They are not saved.

private:
  static constexpr std::string_view name() {
    if constexpr (NamedEvent<World>) return World::name;
    return {};
  }

  static Task<> after_tick(Task<> task) {
    co_await next_tick();
    co_await task;
  }
};

}  // namespace tickweave
