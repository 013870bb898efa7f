#pragma once

#include <tickweave/coro/task.hpp>

namespace tickweave::detail {

/// A tween or an animation ends on a tick, a little after its time. The next one that the same task tree starts in that
/// tick begins that far in, so a chain of them takes the sum of their times.
class Leftover {
public:
  explicit Leftover(const Frame& task) : Leftover(task, task.runtime().leftover) {}

  /// For tasks that keep it apart from that of others.
  Leftover(const Frame& task, LeftoverTime& kept) : task_(&task), left_(&kept) {}

  /// How far in one that starts now begins.
  [[nodiscard]] Duration take() const;

  /// One has just ended, this much late.
  void leave(Duration time) const;

private:
  const Frame* task_;
  LeftoverTime* left_;
};

class LeftoverQuery final : public Wait {
public:
  static bool start() { return true; }
  Leftover result() { return Leftover{frame()}; }
  [[nodiscard]] std::string describe() const override { return "leftover time"; }
};

inline auto leftover() { return make_wait<LeftoverQuery>(); }

}  // namespace tickweave::detail
