#include "simulation/replayer.hpp"

namespace tickweave::detail {

void Replayer::end_tick(const WatchedState& state) {
  const std::optional<std::uint64_t>& recorded = replay_.ticks[played_ - 1].hash;
  const bool differs = comparing_ && recorded && recorded != state.hash();
  // Format 1 hashed a game in another way, so a difference there proves nothing.
  if (differs && replay_.format == 1) {
    comparing_ = false;
    report({"this replay is of format 1, whose state hashes can no longer be compared; it plays on unchecked"});
  }
  if (differs && comparing_) diverge(first_diverged_field(replay_, played_, state));
}

void Replayer::end_game() {
  if (!over()) diverge();
}

void Replayer::diverge(const std::string& field) {
  give_up("the replay diverged in tick " + std::to_string(played_) + " of " + std::to_string(replay_.ticks.size()) +
          (field.empty() ? "" : ", first in " + field));
}

void Replayer::give_up(Error cause) {
  if (!problem_) problem_ = std::move(cause);
}

Result<> Replayer::outcome() const {
  if (problem_) return fail(*problem_);
  return {};
}

}  // namespace tickweave::detail
