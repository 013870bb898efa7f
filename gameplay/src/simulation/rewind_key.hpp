#pragma once

#include <set>
#include <span>
#include <tickweave/coro/input.hpp>

namespace tickweave::detail {

/// Watches the key that rewinds. While that is down the game has the keys of its past, so this keeps track of those
/// that the player really holds, and puts the game right when it is let go.
class RewindKey {
public:
  /// Looks at a step's events, and says whether the key is down after them.
  [[nodiscard]] bool take(Control key, std::span<const InputEvent> events, const Input& input);

  [[nodiscard]] bool down() const { return down_; }

  /// In the step in which it was let go: the events that bring `input` to what the player holds.
  [[nodiscard]] std::vector<InputEvent> catch_up(const Input& input) const;

private:
  bool down_ = false;
  std::set<std::uint8_t> held_;  // By code, other than the key itself.
  Point mouse_;
};

}  // namespace tickweave::detail
