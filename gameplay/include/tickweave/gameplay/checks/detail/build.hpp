#pragma once

#include <tickweave/gameplay/game.hpp>

namespace tickweave::detail {

/// Makes new games of one catalog, with the type of their world forgotten.
using Build = std::function<std::unique_ptr<GameBase>(const Scheduler&)>;

/// `setting` has the `seed`, the `blank` and the `services`. It and the catalog must outlive the result.
template <class World, class Setting>
[[nodiscard]] Build build_of(const QuestCatalog<World>& catalog, const Setting& setting) {
  return [&](const Scheduler& scheduler) -> std::unique_ptr<GameBase> {
    return std::make_unique<Game<World>>(scheduler, catalog, setting.seed, setting.blank(), setting.services);
  };
}

/// The same function, for any game of that world. It is empty if `function` is, and refers to it.
template <class Result, class G, class... Args>
[[nodiscard]] std::function<Result(GameBase&, Args...)> for_any_game(
    const std::function<Result(G&, Args...)>& function) {
  if (!function) return {};
  return [&function](GameBase& game, Args... args) { return function(static_cast<G&>(game), args...); };
}

}  // namespace tickweave::detail
