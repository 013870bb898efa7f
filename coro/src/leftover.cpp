#include <algorithm>
#include <tickweave/coro/detail/leftover.hpp>

namespace tickweave::detail {
namespace {

bool is_for(const LeftoverTime& left, const Frame& task) {
  return left.job == task.job && left.clock == task.clock && left.tick == task.runtime().ticks &&
         left.at == task.clock->time();
}

}  // namespace

Duration Leftover::take() const {
  LeftoverTime& left = *left_;
  if (!is_for(left, *task_)) return {};
  left.taken = true;
  return left.amount;
}

void Leftover::leave(Duration time) const {
  // After a very long tick, an endless chain must not have all of that time to make up.
  constexpr Duration most = std::chrono::seconds{10};
  LeftoverTime& left = *left_;
  // If several end together, as in an all(), what follows them follows the last.
  if (is_for(left, *task_) && !left.taken) time = std::min(time, left.amount);
  left = {task_->job, task_->clock, task_->runtime().ticks, task_->clock->time(), std::min(time, most), false};
}

}  // namespace tickweave::detail
