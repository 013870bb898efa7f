#pragma once

#include <tickweave/coro/input.hpp>
#include <tickweave/gameplay/script/detail/behaviour_scripts.hpp>
#include <tickweave/gameplay/script/detail/lanes.hpp>
#include <tickweave/gameplay/script/detail/mind.hpp>

namespace tickweave {

/// Logged when a behaviour that a quest's perform() began has ended.
struct BehaviourEnded {
  static constexpr std::string_view name = "tickweave.behaviour";

  [[nodiscard]] std::uint64_t key() const { return watch; }
  void sync(Archive& archive) { archive("watch", watch, "finished", finished); }

  std::uint64_t watch = 0;
  bool finished = false;  ///< Whether it returned, rather than being stopped.
};

/// Behaviours of one name that a load could not take up where they were, for one reason.
struct BehaviourChange {
  /// Such as `3 of behaviour 'slime' start again: ...`. It is safe to show on a terminal.
  [[nodiscard]] std::string text() const;

  std::string behaviour;
  std::string cause;
  bool starts_again = true;  ///< Otherwise they are gone.
  std::size_t count = 0;
};

namespace detail {

struct SavedBehaviours;

/// What keeps a game from being played as usual.
struct Holds {
  int pauses = 0;
  int modal_contexts = 0;
};

/// Starts, saves and resumes a game's behaviours. Destroying it unloads them, which has no effect on the game.
class BehaviourRunner {
public:
  BehaviourRunner(Clock game_clock, GameLog& game_log, std::shared_ptr<const BehaviourScripts> catalog, void* of_game);
  BehaviourRunner(const BehaviourRunner&) = delete;
  BehaviourRunner& operator=(const BehaviourRunner&) = delete;
  ~BehaviourRunner();

  /// Who is to run a behaviour. `id` is nothing for a single actor, or none.
  struct Casting {
    const BehaviourScript* script;
    std::optional<std::uint64_t> id;
  };

  /// Queues it. False if its actor is gone or its owner has stopped, or if it would start again and again on an actor
  /// that has it so already. Throws Misuse if it needs an id and has none, or the other way round.
  bool start(Mind& mind, Casting casting, Life life, Mind* owner);

  /// Stops each of that script on that actor. False if there was none.
  bool stop(Casting casting);
  [[nodiscard]] bool running(Casting casting);

  [[nodiscard]] const Chain<Mind, InGame>& minds() const { return minds_; }
  [[nodiscard]] Lanes& lanes();

  /// Whether a save has nothing to say of it.
  [[nodiscard]] bool blank() const { return !lanes_; }

  // In behaviour_saving.cpp.
  void save(Archive& archive);
  void load(Archive& archive);

  /// Runs those that were loaded up to where they were, once the world and the game's clock have been read.
  void resume();

  /// Ends, in the next tick, the waits for a release that need the keys of `saved` and find only those of `now`.
  void let_go(const HeldInput& saved, const HeldInput& now);

  GameLog& log;
  const std::shared_ptr<const BehaviourScripts> scripts;
  void* const game;  // The Game<World> that the scripts were made for.
  std::uint64_t next_order = 1;
  LeftoverTime leftover;  // Apart from that of ordinary tasks, which differ after a load.
  int scenes = 0;         // Each is a play() under way.
  Holds holds;            // Those that a load would build again.
  std::vector<BehaviourChange> changes;
  bool quiet = false;  // Whether `changes` are kept off stderr.

  // During resume().
  Rerun* rerun = nullptr;
  std::vector<std::pair<std::uint64_t, Journal*>> held_back;
  std::multimap<std::uint64_t, Ref<InputLayer>> opened_again;

private:
  static Task<> live(Ref<Mind> mind);
  [[nodiscard]] ActorPlace place_of(Casting casting) const;
  [[nodiscard]] Chain<Mind, OnActor>& minds_at(const ActorPlace& place, const BehaviourScript& script);
  void enrol(Mind& mind, const BehaviourScript& script, const ActorPlace& place, Mind* owner);
  void launch(Mind& mind);

  // In behaviour_resuming.cpp.
  [[nodiscard]] Ref<Mind> revive(std::size_t index, const std::vector<Ref<Mind>>& earlier);
  void run_again(Mind& mind, std::string_view journal);
  void note_change(std::string_view behaviour, const std::string& cause, bool starts_again);

  Clock clock_;
  Ref<Lanes> lanes_;  // Null until the catalog has a behaviour or a clock.
  Chain<Mind, InGame> minds_;
  std::vector<std::unique_ptr<Chain<Mind, OnActor>>> outside_containers_;  // By script.
  std::unique_ptr<SavedBehaviours> loaded_;
};

}  // namespace detail
}  // namespace tickweave
