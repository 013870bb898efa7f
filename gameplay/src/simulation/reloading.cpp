// Replacing a Simulation's game with its own snapshot, to see that nothing is lost.

#include <tickweave/gameplay/simulation/simulation.hpp>

#include "save/differences.hpp"

namespace tickweave {

Result<> Simulation::reload() {
  if (busy_) throw Misuse{"a game cannot be reloaded inside a tick"};
  const std::string reloading = "reloading after tick " + std::to_string(tick_);
  const ReplayStart start{.save = snapshot()};
  const Bytes unsorted = current().base().encoded_world(false);
  // Only a world that has an unordered container needs this second look.
  std::optional<SaveGame> in_memory;
  if (unsorted != current().base().encoded_world()) in_memory = current().base().save_unsorted();

  Result<std::unique_ptr<detail::AnyGame>> game = make(start);
  if (!game) return fail(reloading + " fails", game.error());
  put_in_place(std::move(*game), start, &*start.save->surroundings, Restoring::everything);
  ++reloading_.count;

  const GameBase& loaded = current().base();
  const std::vector<BehaviourChange>& changes = loaded.behaviour_runner().changes;
  if (!changes.empty()) return fail(reloading + ": " + changes.front().text());
  if (loaded.state_hash() != start.save->hash())
    return fail(reloading + " changes the game" + detail::first_difference(*start.save, snapshot()));
  if (loaded.encoded_world(false) == unsorted) return {};
  return fail(reloading + " changes the order of an unordered container, at " +
              detail::first_out_of_order(in_memory.value_or(*start.save), loaded.save_unsorted()) +
              ". A game that walks it goes another way after a load. Use a std::map or a std::set");
}

void Simulation::reload_if_due() {
  if (reloading_.every <= 0 || over() || !at_rest()) return;
  if (++reloading_.chances % reloading_.every == 0) reloading_.outcome = reload();
}

}  // namespace tickweave
