#pragma once

#include <tickweave/gameplay/game.hpp>

namespace tickweave {

/// A function that is called for a game. Like a quest's callable, it takes references to whichever it needs of the
/// World, the Game<World> and the services.
template <class World, class Result>
class GameHook {
public:
  GameHook() = default;

  template <class Function>
    requires(!std::is_same_v<Function, GameHook>)
  GameHook(Function function)
      : call_([function](Game<World>& game) -> Result { return detail::call_in(game, function); }) {}

  explicit operator bool() const { return static_cast<bool>(call_); }
  Result operator()(Game<World>& game) const { return call_(game); }

private:
  std::function<Result(Game<World>&)> call_;
};

/// How a Simulation begins, loads and plays games of your World. Any hook may be left out.
template <class World>
struct Rules {
  QuestCatalog<World> quests{};

  /// The task that plays a game, on that game's clock. It starts afresh for each one, new or loaded, and is cancelled
  /// before its game is destroyed. When it returns, the game has ended.
  GameHook<World, Task<>> play{};

  /// Sets up a new game, before `play`. It is not called for one that is loaded.
  GameHook<World, void> begin{};

  /// Refuses a loaded game, such as one that names a map which this build lacks. The running game then goes on.
  /// It is called before the loaded quests and behaviours run.
  GameHook<World, Result<>> check{};

  /// What a menu shows of a save.
  GameHook<World, std::string> title{};

  /// Whether the player may save now. Snapshots do not ask.
  GameHook<World, bool> can_save{};
};

namespace detail {

/// A game under its rules, with the type of its world forgotten.
class AnyGame {
public:
  virtual ~AnyGame() = default;

  [[nodiscard]] virtual TypeId world_type() const = 0;
  [[nodiscard]] virtual GameBase& base() const = 0;
  [[nodiscard]] virtual QuestBook& quests() const = 0;
  virtual void begin() const = 0;
  virtual void cancel_tasks() const = 0;
  [[nodiscard]] virtual Task<> play() const = 0;
  [[nodiscard]] virtual bool can_save() const = 0;

  /// With no title, it has the one that the rules give.
  [[nodiscard]] virtual SaveGame save(std::string title, Bytes thumbnail) const = 0;
};

/// Makes a new game from a seed, or loads one if `save` is not null. Its quests have `probe` from the first.
using GameMaker = std::function<Result<std::unique_ptr<AnyGame>>(const Scheduler&, std::uint64_t seed,
                                                                 const SaveGame* save, const QuestProbe& probe)>;

template <class World>
class RuledGame final : public AnyGame {
public:
  RuledGame(std::shared_ptr<const Rules<World>> rules, std::unique_ptr<Game<World>> game)
      : rules_(std::move(rules)), game_(std::move(game)) {}

  static GameMaker maker(Rules<World> given, const Services& services) {
    const auto rules = std::make_shared<const Rules<World>>(std::move(given));
    return [rules, services](const Scheduler& scheduler, std::uint64_t seed, const SaveGame* save,
                             const QuestProbe& probe) -> Result<std::unique_ptr<AnyGame>> {
      auto game = std::make_unique<Game<World>>(scheduler, rules->quests, seed, World{}, services);
      game->set_probe(probe);
      if (save != nullptr) {
        Result<> loaded = game->read(*save);
        if (loaded && rules->check) loaded = rules->check(*game);
        if (loaded) loaded = game->resume();
        if (!loaded) return fail(loaded.error());
      }
      return std::make_unique<RuledGame>(rules, std::move(game));
    };
  }

  [[nodiscard]] TypeId world_type() const override { return TypeId::of<World>(); }
  [[nodiscard]] GameBase& base() const override { return *game_; }
  [[nodiscard]] QuestBook& quests() const override { return game_->quests; }
  void begin() const override {
    if (rules_->begin) rules_->begin(*game_);
  }
  void cancel_tasks() const override { game_->tasks.clear(); }
  [[nodiscard]] Task<> play() const override { return rules_->play ? rules_->play(*game_) : as_task(forever()); }
  [[nodiscard]] bool can_save() const override { return !rules_->can_save || rules_->can_save(*game_); }

  [[nodiscard]] SaveGame save(std::string title, Bytes thumbnail) const override {
    if (title.empty() && rules_->title) title = rules_->title(*game_);
    return game_->save(std::move(title), std::move(thumbnail));
  }

private:
  std::shared_ptr<const Rules<World>> rules_;
  std::unique_ptr<Game<World>> game_;
};

}  // namespace detail
}  // namespace tickweave
