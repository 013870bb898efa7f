#include <tickweave/core/merge_tail.hpp>
#include <tickweave/coro/detail/clock_list.hpp>

namespace tickweave::detail {
namespace {

void take_step(ClockState& clock, Duration elapsed, std::optional<TickRate> rate) {
  const ClockState* const parent = clock.parent.get();
  clock.running = clock.pauses == 0 && (parent == nullptr || parent->running);
  clock.step = {};
  if (!clock.running) return;
  if (clock.own_beat && rate) {
    clock.advance_on_own_beat(*rate);
  } else {
    clock.advance(parent != nullptr ? parent->step : elapsed);
  }
}

}  // namespace

void ClockList::add(ClockState& clock, bool running) {
  awake_.emplace_back(clock);
  if (running) running_.push_back(&clock);
}

void ClockList::advance(Duration elapsed, std::optional<TickRate> rate) {
  if (awake_in_order_ != awake_.size())
    merge_tail(awake_, awake_in_order_, awake_scratch_,
               [](const auto& a, const auto& b) { return a->serial < b->serial; });

  running_.clear();
  out_of_order_.clear();
  std::size_t kept = 0;
  for (Ref<ClockState>& place : awake_) {
    Ref<ClockState> clock = std::move(place);
    if (clock->refs() == 1) continue;
    take_step(*clock, elapsed, rate);
    if (clock->try_to_sleep()) continue;
    if (clock->running) (clock->turn == Turn::usual ? running_ : out_of_order_).push_back(clock.get());
    awake_[kept++] = std::move(clock);
  }
  awake_.resize(kept);
  awake_in_order_ = kept;
  running_in_order_ = running_.size();
  running_.insert(running_.end(), out_of_order_.begin(), out_of_order_.end());

  // By index, since the clocks that this wakes are added. They catch up by themselves.
  for (std::size_t at = 0; at != kept; ++at) awake_[at]->ring_alarms(awake_[at]->now);
  put_in_order();
}

void ClockList::put_in_order() {
  if (running_in_order_ == running_.size()) return;
  merge_tail(running_, running_in_order_, running_scratch_, goes_before);
  running_in_order_ = running_.size();
}

void ClockList::trim() const noexcept {
  for (const Ref<ClockState>& clock : awake_) {
    clock->next_tick.trim();
    clock->conditions.trim();
    clock->late.trim();
    clock->each_tick.trim();
    clock->each_late.trim();
  }
}

void ClockList::clear() noexcept {
  running_.clear();
  awake_.clear();
  awake_in_order_ = running_in_order_ = 0;
}

}  // namespace tickweave::detail
