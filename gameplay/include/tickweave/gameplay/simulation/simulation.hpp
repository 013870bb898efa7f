#pragma once

#include <tickweave/core/detail/hooks.hpp>
#include <tickweave/coro/stepper.hpp>
#include <tickweave/gameplay/simulation/detail/outside_result.hpp>
#include <tickweave/gameplay/simulation/replay.hpp>
#include <tickweave/gameplay/simulation/requests.hpp>
#include <tickweave/gameplay/simulation/rules.hpp>

namespace tickweave {

namespace detail {
class OutsideCalls;
class Recorder;
class Replayer;
class Rewinder;
struct WatchedState;
}  // namespace detail

/// Keeps a Simulation hashing some state for as long as it lives.
using StateWatch = std::shared_ptr<const void>;

/// Keeps a Simulation calling a function in its seeks for as long as it lives.
using SeekHook = std::shared_ptr<const void>;

/// A whole game as a value that step() moves on. The same start, input and outside results always give the same game,
/// so it can be saved, restored, recorded and replayed. It has no real time, pixels or I/O loop: a host brings those.
class Simulation final : public Stepper {
public:
  explicit Simulation(TickRate rate = {});
  ~Simulation() override;

  /// Says how games are begun and played from now on. The Simulation and its Input are added to `services`.
  /// Without rules it has no game of its own, and still steps, records and replays whatever is on its scheduler.
  template <class World>
  void set_rules(Rules<World> rules, Services services = {}) {
    make_game_ = detail::RuledGame<World>::maker(std::move(rules), services.add(*this).add(input()));
  }

  /// Runs one tick. In a replay `events` are ignored, and once that is over nothing is done.
  void step(std::span<const InputEvent> events = {}) override;

  /// Whether the main task, or the game's `play`, has returned.
  [[nodiscard]] bool ended() const override;

  /// Whether the game has ended, a replay has run out or diverged, or a reload has found a mismatch.
  [[nodiscard]] bool over() const override;

  /// The number of the next tick. Restoring a snapshot sets it.
  [[nodiscard]] std::int64_t tick() const { return tick_; }

  /// Cancels every task, destroys the game and lets go of the rules and their services, as the destructor does.
  void close() noexcept;

  // ---- The game. These throw Misuse if there are no rules, or no game yet.

  /// It is valid until the game is replaced.
  template <class World>
  [[nodiscard]] Game<World>& game() const {
    return static_cast<Game<World>&>(game_of(detail::TypeId::of<World>()));
  }

  /// The same, for a tool that does not know the world.
  [[nodiscard]] GameBase& any_game() const { return current().base(); }

  [[nodiscard]] bool has_game() const { return game_ != nullptr; }
  [[nodiscard]] QuestBook& quests() const;

  /// What the rules say.
  [[nodiscard]] bool can_save() const;

  /// Replaces the game with a new one: at once, or after the tick if one is under way.
  void new_game(std::uint64_t seed);

  /// The seed of the first game, or of the latest new one.
  [[nodiscard]] std::uint64_t seed() const { return seed_; }

  /// All that decides the future but for ordinary tasks: the game, the tick's number, the held input and the speed.
  /// Throws Misuse in mid-tick. Its cost does not depend on the log's history.
  [[nodiscard]] SaveGame snapshot(std::string title = {}, Bytes thumbnail = {}) const;

  /// Whether a snapshot would miss nothing that it can know of. It would inside a quest's or a behaviour's play(),
  /// while a recorded() wait is under way, and while an ordinary task holds a pause or a modal context, as a menu does.
  [[nodiscard]] bool at_rest() const;

  /// Gives `taken` a snapshot: at once, or after the tick if one is under way. In a seek it does nothing.
  void save_soon(std::string title, Bytes thumbnail, SaveTaken taken);

  /// Goes on from a snapshot or any save. If that fails, nothing has changed. Inside a tick it throws Misuse: a task
  /// awaits load().
  [[nodiscard]] Result<> restore(const SaveGame& save);

  /// For a task: goes on from `save` after this tick, with the input and the speed as they are now. The outcome comes
  /// in the next tick. A task of the old game, such as its `play`, hears only of a failure, since success cancels it.
  Task<Result<>> load(SaveGame save);

  /// Begins a new game from the seed, or restores the save.
  [[nodiscard]] Result<> begin(const ReplayStart& start);

  /// Of the game and of all that is watched. With only a game, it is that game's state_hash().
  [[nodiscard]] std::uint64_t hash() const;

  /// Adds state of your own to hash(), which is taken after each tick of a recording or a replay.
  [[nodiscard]] StateWatch watch_state(std::function<std::uint64_t()> hash);

  // ---- Recording. It changes nothing that the game sees.

  /// Records every tick to `file` as it goes. With rules, it also begins the game from `start`. A file that is not a
  /// replay, or that is being recorded to, is refused. Throws Misuse after the first tick.
  [[nodiscard]] Result<> record(const std::filesystem::path& file, const ReplayStart& start);

  /// Takes the rate, the input and the outside results from `replay`. With rules, it also begins the game from the
  /// replay's start; if that fails, the replay is over and finish() says why. Throws Misuse after the first tick.
  void replay(Replay replay);

  [[nodiscard]] bool replaying() const { return replayer_ != nullptr; }

  /// Ends a recording or replay, and play can go on. Fails if a write did, or with the first tick and field that
  /// diverged or that a reload changed.
  [[nodiscard]] Result<> finish();

  // ---- Rewinding.

  /// From now on it keeps each tick's input and hash, and snapshots. As in a recording, I/O must then be awaited
  /// through recorded(). A replay keeps one as its recording did. Throws Misuse in mid-tick, or if it keeps one
  /// already.
  void keep_timeline(const TimelineOptions& options = {});

  /// Nothing if it keeps none.
  [[nodiscard]] std::optional<TimelineSpan> timeline() const;

  /// Puts the game and the held input back as they were before that tick of the timeline. It simulates the way from an
  /// earlier snapshot, drops the requests of those ticks, and checks their hashes. The next step() begins a new branch.
  /// In ticks that another build played otherwise, it stops at the snapshot before them.
  /// If no way gives the same hashes it fails, and the game is as a load of the present would leave it.
  /// Throws Misuse in mid-tick, in a replay, or if it keeps no timeline.
  [[nodiscard]] Result<> seek(std::int64_t tick);

  /// Whether the tick under way is one that a seek simulates again. A task that outlives games can then ignore a key.
  [[nodiscard]] bool seeking() const;

  /// Calls `hook` each time that a seek goes back to a snapshot, so that a service can forget what it showed since.
  [[nodiscard]] SeekHook on_seek(std::function<void()> hook);

  /// The scheduler's game time, less what seeks have undone. Tiles are animated by it.
  [[nodiscard]] Duration time() const { return scheduler().now() - undone_; }

  /// Whether the timeline's key is down.
  [[nodiscard]] bool rewinding() const;

  // ---- For tools. Each of these throws Misuse in mid-tick, and in a replay if it changes the game.

  /// From now on each step plays a tick of that moment of the timeline, with the input that it had, over and over. It
  /// counts as seeking(), but sounds are played. With nothing, or at a seek, the game goes on as a load would leave the
  /// one from before the loop. Throws Misuse if it keeps no timeline.
  [[nodiscard]] Result<> loop(std::optional<Moment> moment);

  /// Says that the host has just changed the game by hand, as a cheat does. The game is replaced by its snapshot, so
  /// that a recording or a timeline can get here too, and that is written down with `what`.
  [[nodiscard]] Result<> note_edit(std::string what);

  /// The steps that QuestBook::skip_to() would come to from here, in order. It runs no effect, so it stops at one that
  /// gives a result, or after 100 waits.
  [[nodiscard]] std::vector<std::string> steps_ahead(std::string_view quest,
                                                     const std::vector<std::string>& via = {}) const;

  // The game, and the timeline with its loop, as bytes for take_over(). They are not for keeping: only a process on
  // this machine, with this version of tickweave, can read them.
  [[nodiscard]] Bytes hand_over_present() const;
  [[nodiscard]] Bytes hand_over_past() const;

  /// Goes on from another process's game, as its first. Gives a line for each thing that this build's code does to the
  /// quests and behaviours. The past may be empty, or older than the present. It needs keep_timeline() first.
  [[nodiscard]] Result<std::vector<std::string>> take_over(std::string_view present, std::string_view past);

  // ---- Checking that saves are whole.

  /// Replaces the game with its own snapshot. It fails, naming the tick and the field, if that changes anything.
  [[nodiscard]] Result<> reload();

  /// Does so after every Nth tick at which it is at_rest(), or with zero never. finish() gives the first failure.
  void reload_every(std::int64_t ticks) { reloading_.every = ticks; }
  [[nodiscard]] std::int64_t reloads() const { return reloading_.count; }

  // ---- The outside world.

  /// Awaits something from outside the game, such as a socket or a save being written, on a clock that never pauses.
  /// Its result, which an Archive must be able to save, comes at once if it is ready and otherwise at the start of a
  /// tick. A replay gives the same without starting `outside`, so the result must be all that the game learns from it.
  /// An exception arrives as a std::runtime_error with its message, and a std::system_error keeps its code too.
  template <Awaitable A>
  Task<ResultOf<A>> recorded(A outside) {
    const Clock clock = co_await this_clock();
    if (is_outside(clock)) co_return co_await std::move(outside);
    const Bytes bytes = co_await exchange(detail::encoded_result_of(std::move(outside), error_categories_));
    if constexpr (!std::is_void_v<ResultOf<A>>) co_return detail::decode_outside<ResultOf<A>>(bytes, error_categories_);
  }

  /// The same for a call that reads the outside world at once, such as SaveSlots::read(). It takes no time.
  template <class Read>
    requires std::invocable<std::decay_t<Read>&>
  auto recorded(Read&& read) {
    return recorded(detail::called(std::forward<Read>(read)));
  }

  /// A replay can give back the error codes of these categories. Add any of your own before it begins.
  [[nodiscard]] ErrorCategories& error_categories() { return error_categories_; }

  /// A game adds to them. A host carries them out or drops them, after the ticks of each frame.
  [[nodiscard]] Requests& requests() { return requests_; }

  /// Carries out all but the lasting ones of a replay.
  void carry_out_requests();

private:
  friend detail::Rewinder;

  struct Reloading {
    std::int64_t every = 0;
    std::int64_t chances = 0;
    std::int64_t count = 0;
    Result<> outcome;
  };

  enum class Restoring : std::uint8_t { everything, the_game };

  [[nodiscard]] GameBase& game_of(detail::TypeId world) const;
  [[nodiscard]] std::vector<std::uint64_t> watched_hashes() const;
  [[nodiscard]] detail::WatchedState watched_state() const;

  void run_tick(std::span<const InputEvent> events);
  void after_tick(bool went_forward);
  void serve_what_was_asked();
  void reload_if_due();
  [[nodiscard]] detail::AnyGame& current() const;
  [[nodiscard]] Result<std::unique_ptr<detail::AnyGame>> make(const ReplayStart& start,
                                                              const detail::QuestProbe& probe = {});
  void install(std::unique_ptr<detail::AnyGame> game, const ReplayStart& start, Restoring what);
  void put_in_place(std::unique_ptr<detail::AnyGame> game, const ReplayStart& start, const Surroundings* saved,
                    Restoring what, const std::function<void()>& before_it_plays = {});
  [[nodiscard]] Surroundings surroundings() const;
  Result<> replace_game(const ReplayStart& start, Restoring what);
  void begin_as_recorded(const ReplayStart& start);
  void act_as_recorded();
  void keep_timeline_as_recorded(const TimelineOptions& options);

  void check_host_may_act() const;
  [[nodiscard]] detail::Rewinder& rewinder() const;
  void give_up_timeline();
  void check_can_begin_session() const;
  void begin_session();
  void refuse_unrecorded_waits(bool refuse);
  [[nodiscard]] bool is_outside(const Clock& clock) const;
  Task<Bytes> exchange(Task<Bytes> outside);

  std::int64_t tick_ = 0;
  std::uint64_t seed_ = 0;
  bool busy_ = false;  // A tick runs, or a game is being replaced.
  ErrorCategories error_categories_;
  Requests requests_;
  detail::SaveRequests save_requests_;
  std::vector<std::function<void()>> replacements_;  // Asked for while it was busy.
  detail::Hooks<std::uint64_t()> watches_;
  std::unique_ptr<detail::Recorder> recorder_;
  std::unique_ptr<detail::Replayer> replayer_;
  std::unique_ptr<detail::Rewinder> rewinder_;
  bool timeline_spoilt_ = false;  // By I/O in this tick.
  detail::Hooks<void()> seek_hooks_;
  Duration undone_{};
  Reloading reloading_;
  detail::Ref<detail::OutsideCalls> outside_;
  detail::GameMaker make_game_;
  std::unique_ptr<detail::AnyGame> game_;
  Job play_;
};

}  // namespace tickweave
