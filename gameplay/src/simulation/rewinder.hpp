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
  [[nodiscard]] TimelineSpan span() const { return timeline_.span(); }
  [[nodiscard]] bool seeking() const { return seeking_; }
  [[nodiscard]] bool key_is_down() const { return key_.down(); }

  /// False if the key has made this step go back. Otherwise `events` are those of the tick that must now run.
  [[nodiscard]] bool begin_step(std::span<const InputEvent>& events);
  void end_tick();

  /// A game has been put in place, and is about to be played.
  void note_start(const ReplayStart& start);

  [[nodiscard]] Result<> seek(std::int64_t state);

private:
  /// Where a way through the past first differed from it.
  struct Stray {
    std::int64_t state;
    std::optional<SaveGame> game;  // As it wrongly was. Nothing if the checkpoint did not load.
    std::string field{};           // Known once another way has come by.
  };

  [[nodiscard]] bool trusts_snapshots() const;
  [[nodiscard]] std::vector<Checkpoint*> ways_to_try(std::int64_t state);
  [[nodiscard]] bool begin_at(const Checkpoint& checkpoint);
  [[nodiscard]] bool play(const Checkpoint& from, std::int64_t to, std::optional<Stray>& stray);
  void play_tick(std::int64_t tick);
  void take_checkpoint();
  void settle_on_branch();
  void go_back();

  Simulation* simulation_;
  Timeline timeline_;
  RewindKey key_;
  std::vector<InputEvent> catching_up_;
  std::optional<std::int64_t> resumed_from_;  // The checkpoint that the latest seek used, until the game plays on.
  bool seeking_ = false;
  bool stuck_ = false;          // A seek has failed since the key went down.
  bool has_strayed_ = false;    // A way from a snapshot has, so the game keeps state that they lack.
  bool has_diagnosed_ = false;  // It has tried a snapshot that it does not trust.
};

}  // namespace tickweave::detail
