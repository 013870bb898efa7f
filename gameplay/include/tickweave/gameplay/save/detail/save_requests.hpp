#pragma once

#include <functional>
#include <tickweave/gameplay/save/save_game.hpp>
#include <vector>

namespace tickweave {

/// Gets a save once it has been taken, or the reason why it could not be. It must not throw.
using SaveTaken = std::function<void(Result<SaveGame>)>;

namespace detail {

/// Saves that were asked for in mid-tick. They belong to the game and not to the task that asked, so cancelling that
/// task loses none.
class SaveRequests {
public:
  void add(std::function<SaveGame()> take, SaveTaken taken) {
    waiting_.emplace_back(std::move(take), std::move(taken));
  }

  /// Takes each save, in order.
  void serve() noexcept;

private:
  std::vector<std::pair<std::function<SaveGame()>, SaveTaken>> waiting_;
};

}  // namespace detail
}  // namespace tickweave
