#pragma once

#include "simulation/field_hashes.hpp"

namespace tickweave::detail {

/// A replay under way: what it gives next, and whether the game still does as it did.
class Replayer {
public:
  explicit Replayer(Replay replay) : replay_(std::move(replay)) {}

  [[nodiscard]] const Replay& replay() const { return replay_; }
  [[nodiscard]] std::size_t ticks_played() const { return played_; }
  [[nodiscard]] bool over() const { return problem_ || played_ == replay_.ticks.size(); }

  /// It must not be over.
  const Replay::Tick& begin_tick() { return replay_.ticks[played_++]; }

  void end_tick(const WatchedState& state);

  /// The game has ended, which is a divergence if the replay has not.
  void end_game();

  /// Ends it with this cause, unless it has one already.
  void give_up(Error cause);

  [[nodiscard]] Result<> outcome() const;

private:
  void diverge(const std::string& field = {});

  Replay replay_;
  std::size_t played_ = 0;
  bool comparing_ = true;
  std::optional<Error> problem_;
};

}  // namespace tickweave::detail
