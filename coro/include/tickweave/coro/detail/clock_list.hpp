#pragma once

#include <optional>
#include <tickweave/coro/detail/clock_state.hpp>
#include <vector>

namespace tickweave::detail {

/// A scheduler's clocks that are awake, and of those the ones that take part in this tick.
class ClockList {
public:
  /// Adds one that is new or has just woken. If `running`, it takes part in the rest of this tick.
  void add(ClockState& clock, bool running);

  /// Begins a tick: moves every clock on, and lets those sleep that can.
  void advance(Duration elapsed, std::optional<TickRate> rate);

  /// In the order of their turns, as far as the latest call of put_in_order(). Those added since are at the end.
  [[nodiscard]] const std::vector<ClockState*>& running() const { return running_; }

  static bool goes_before(const ClockState* a, const ClockState* b) {
    return std::pair{a->turn, a->serial} < std::pair{b->turn, b->serial};
  }

  /// Not while running() is being walked.
  void put_in_order();

  void trim() const noexcept;
  void clear() noexcept;

private:
  std::vector<Ref<ClockState>> awake_;  // The first awake_in_order_ are in the order they were made.
  std::vector<ClockState*> running_;
  std::size_t awake_in_order_ = 0;
  std::size_t running_in_order_ = 0;
  std::vector<Ref<ClockState>> awake_scratch_;
  std::vector<ClockState*> running_scratch_;
  std::vector<ClockState*> out_of_order_;
};

}  // namespace tickweave::detail
