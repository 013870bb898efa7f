#pragma once

#include <tickweave/gameplay/simulation/simulation.hpp>

#include "simulation/rewind_key.hpp"
#include "simulation/timeline.hpp"

namespace tickweave::detail {

/// Keeps a Simulation's timeline, and takes the simulation to any tick of it.
class Rewinder {
public:
  Rewinder(Simulation& simulation, const TimelineOptions& options);

  [[nodiscard]] const TimelineOptions& options() const { return timeline_.options; }
  [[nodiscard]] TimelineSpan span() const;
  [[nodiscard]] bool seeking() const { return seeking_; }
  [[nodiscard]] bool key_is_down() const { return key_.down(); }

  /// False if the key has made this step go back. Otherwise `events` are those of the tick that must now run.
  [[nodiscard]] bool begin_step(std::span<const InputEvent>& events);
  void end_tick();

  // A game has been put in place. The first comes before it is begun and played, and the second after.
  void note_start(bool was_loaded);
  void note_playing();

  /// In seeking.cpp, with all that is private to it.
  [[nodiscard]] Result<> seek(std::int64_t state);

  // In looping.cpp.
  [[nodiscard]] Result<> loop(std::optional<Moment> moment);
  void end_loop();

  /// The game as it is, or as it was when the loop began.
  [[nodiscard]] Checkpoint present() const;

  /// Puts `game`, which was made from `checkpoint`, in place at the timeline's `now`.
  void go_on_from(std::unique_ptr<AnyGame> game, Checkpoint checkpoint);

  /// If there is a loop, it starts from its beginning.
  [[nodiscard]] Result<> loop_on();

  /// Its timeline and its loop, in succession.cpp. It loads only while the timeline is empty.
  void sync(Archive& archive);

private:
  /// A moment that is played over and over. Meanwhile the timeline stands still, and the simulation is in its past.
  struct Looping {
    Moment moment;
    Checkpoint start;
    Checkpoint present;
  };

  /// Where a way through the past first differed from it.
  struct Stray {
    [[nodiscard]] std::string text() const { return "tick " + std::to_string(state) + " came out otherwise" + cause; }

    std::int64_t state;
    std::optional<SaveGame> game{};  // As it wrongly was, until the cause is known.
    std::string cause{};
  };

  [[nodiscard]] bool trusts_snapshots() const;
  [[nodiscard]] Checkpoint checkpoint_of(std::optional<SaveGame> save, bool exact) const;
  void add_checkpoint(std::optional<SaveGame> save, bool exact);
  void settle_on_branch();
  [[nodiscard]] bool may_go_back() const;
  void go_back();

  [[nodiscard]] Result<> go_to(std::int64_t state);
  [[nodiscard]] Result<> go_to_inherited(std::int64_t state);
  template <class Search>
  auto in_the_past(const Search& search);
  [[nodiscard]] const Checkpoint* find_way(std::int64_t state, const SaveGame& present, std::optional<Stray>& stray);
  void try_out_snapshots(std::optional<Stray>& stray);
  [[nodiscard]] Result<> put_back(const Checkpoint& checkpoint);
  void put_back(std::unique_ptr<AnyGame> game, const Checkpoint& checkpoint);
  [[nodiscard]] std::optional<std::string> begin_at(const Checkpoint& checkpoint);
  [[nodiscard]] bool play(const Checkpoint& from, std::int64_t to, std::optional<Stray>& stray);
  void play_tick();
  void find_cause(Stray& stray, const SaveGame& present);

  [[nodiscard]] Result<> begin_loop(Moment moment);
  [[nodiscard]] Result<> start_loop_again();
  void step_loop();

  Simulation* simulation_;
  Timeline timeline_;
  std::optional<std::uint64_t> hash_at_start_;  // Until the game's first tick.
  std::optional<std::int64_t> resumed_from_;    // The checkpoint that the latest seek used, until the game plays on.
  bool has_overflowed_ = false;

  RewindKey key_;
  std::vector<InputEvent> catching_up_;
  std::int64_t steps_owed_ = 0;  // Since the key last made it seek.
  bool has_gone_back_ = false;   // Since the key went down.
  bool stuck_ = false;           // A seek has failed since then.

  bool seeking_ = false;
  std::int64_t playing_at_ = 0;  // The state that a seek has reached.
  bool has_strayed_ = false;     // A way from a snapshot has, so the game keeps state that they lack.
  std::optional<std::int64_t> tried_out_to_;
  std::optional<Looping> looping_;
};

}  // namespace tickweave::detail
