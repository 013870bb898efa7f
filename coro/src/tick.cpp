// The phases of a tick.

#include <algorithm>
#include <tickweave/coro/detail/runtime.hpp>

namespace tickweave::detail {

// Tasks add clocks and sources while the lists are walked, so the loops here go by index.
// NOLINTBEGIN(modernize-loop-convert)

void Runtime::tick(Duration elapsed, std::optional<TickRate> rate) {
  if (busy_ > 0 || spawner_ != nullptr)
    throw Misuse{"Scheduler::tick was called from inside a task, a listener or a task's destructor"};
  if (elapsed < Duration{}) throw Misuse{"Scheduler::tick was given a negative time"};
  const Ref<Runtime> alive{*this};
  Pool::note_tick();
  ++ticks;
  ++busy_;
  ticking_ = true;
  run_phases(elapsed, rate);
  ticking_ = false;
  --busy_;
  if (closed_) drop_parts();
  if (traced_error_) traced_error_ = nullptr;
  if (first_error_) std::rethrow_exception(std::exchange(first_error_, nullptr));
}

void Runtime::run_phases(Duration elapsed, std::optional<TickRate> rate) noexcept {
  in_tick_ = true;
  woken_overflowed_ = false;
  advance_clocks(elapsed, rate);
  run_woken();
  run_sources(Source::Phase::arrivals);
  run_sources(Source::Phase::input);
  run_time(running_clocks_);
  for (std::size_t at = 0; at < running_clocks_.size(); ++at) {
    if (running_clocks_[at]->skip_asked) fast_forward(*running_clocks_[at]);
  }
  run_sources(Source::Phase::events);
  run_conditions(running_clocks_);

  for (ClockState* const clock : running_clocks_) clock->late.flip();
  for (std::size_t at = 0; at < running_clocks_.size(); ++at) run_due(running_clocks_[at]->late);
  run_woken();

  in_tick_ = false;
  tick_end.flip();
  run_due(tick_end);
}

void Runtime::advance_clocks(Duration elapsed, std::optional<TickRate> rate) {
  std::erase_if(clocks_, [](const Ref<ClockState>& clock) { return clock->refs() == 1; });
  running_clocks_.clear();
  const auto stamp = static_cast<std::uint32_t>(later(ui_clock->now, elapsed) / std::chrono::milliseconds{1});
  std::ptrdiff_t early = 0;
  for (const Ref<ClockState>& clock : clocks_) {
    const ClockState* const parent = clock->parent.get();
    clock->stamp = stamp;
    clock->running = clock->pauses == 0 && (parent == nullptr || parent->running);
    clock->step = {};
    if (!clock->running) continue;
    if (clock->own_beat && rate) {
      clock->advance_on_own_beat(*rate);
    } else {
      clock->advance(parent != nullptr ? parent->step : elapsed);
    }
    const auto place = clock->turn == Turn::early ? running_clocks_.begin() + early++ : running_clocks_.end();
    running_clocks_.insert(place, clock.get());
  }
}

template <class Drain>
void Runtime::resume_each(Drain drain) noexcept {
  if (profiler.enabled()) [[unlikely]] {
    drain([this](Link& link) { resume_slowly(link); });
  } else {
    drain([this](Link& link) { run_or_resume(link); });
  }
  active.job = no_job;
}

void Runtime::run_time(const std::vector<ClockState*>& clocks) noexcept {
  for (std::size_t at = 0; at < clocks.size(); ++at) {
    resume_each([&clock = *clocks[at]](auto visit) { clock.timers.expire(clock.now, visit); });
  }
  run_woken();
  for (std::size_t at = 0; at < clocks.size(); ++at) run_due(clocks[at]->next_tick);
  run_woken();
}

void Runtime::run_due(PhaseQueue& queue) noexcept {
  if (!queue.due().empty()) resume_each([&queue](auto visit) { queue.due().drain(visit); });
}

void Runtime::run_conditions(const std::vector<ClockState*>& clocks) noexcept {
  const std::uint64_t newer = next_order;
  for (std::size_t at = 0; at < clocks.size(); ++at) {
    WaitQueue& conditions = clocks[at]->conditions;
    while (auto* const condition = static_cast<Condition*>(conditions.peek())) {
      if (condition->order >= newer) break;
      conditions.skip();
      offer(*condition, [condition] { return condition->holds(); });
    }
    conditions.rewind();
  }
  run_woken();
}

void Runtime::run_sources(Source::Phase phase) noexcept {
  std::vector<Ref<Source>>& sources = sources_[static_cast<std::size_t>(phase)];
  if (sources.empty()) return;
  bool delivered = true;
  for (int generation = 0; delivered && generation < max_generations; ++generation) {
    delivered = false;
    for (std::size_t at = 0; at < sources.size(); ++at) delivered = sources[at]->deliver() || delivered;
  }
  for (std::size_t at = 0; at < sources.size(); ++at) sources[at]->tidy();
  std::erase_if(sources, [](const Ref<Source>& source) { return source->closed; });
}

void Runtime::run_woken_slowly() noexcept {
  for (int generation = 0; !woken_overflowed_ && !woken_.empty(); ++generation) {
    woken_overflowed_ = generation == max_generations - 1;
    woken_.flip();
    woken_.due().drain([this](Link& link) {
      auto& wait = static_cast<Wait&>(link);
      offer(wait, [&wait] {
        wait.on_turn();
        return true;
      });
    });
  }
}

// Gives a skipped clock, and those that follow it, many ticks of their own within this one.
void Runtime::fast_forward(ClockState& skipped) noexcept {
  constexpr int max_steps = 4096;
  const Duration usual_step = skipped.parent->step > Duration{} ? skipped.parent->step : TickRate{}.step(0);
  std::vector<ClockState*> family;
  std::size_t examined = 0;
  for (int steps = 0; steps < max_steps && skipped.skip_asked; ++steps) {
    for (; examined < running_clocks_.size(); ++examined) {
      if (running_clocks_[examined]->follows(skipped)) family.push_back(running_clocks_[examined]);
    }
    for (ClockState* const clock : family) clock->skip_waiters.wake_all();
    run_woken();

    const bool per_tick = std::ranges::any_of(family, [](const ClockState* clock) {
      return !clock->next_tick.empty() || !clock->conditions.empty() || !clock->late.empty();
    });
    const bool timed = std::ranges::any_of(family, [](const ClockState* clock) { return !clock->timers.empty(); });
    if (!per_tick && !timed) return;

    // With nothing to run on the way, the whole steps before the next timer are taken as one.
    const bool idle = !per_tick && family.size() == 1 && skipped.scale == 1;
    const std::int64_t leap =
        idle ? std::max<std::int64_t>(1, (skipped.timers.earliest() - skipped.now) / usual_step) : 1;
    for (ClockState* const clock : family) clock->advance(clock == &skipped ? usual_step * leap : clock->parent->step);
    run_time(family);
    run_conditions(family);
    for (ClockState* const clock : family) clock->late.flip();
    for (ClockState* const clock : family) run_due(clock->late);
  }
}

// NOLINTEND(modernize-loop-convert)

void Runtime::add_source(Source& source, Source::Phase phase) {
  if (!closed_) sources_[static_cast<std::size_t>(phase)].emplace_back(source);
}

Ref<ClockState> Runtime::add_clock(ClockState* parent, const ClockOptions& options) {
  auto clock = make_ref<ClockState>(*this, parent, options);
  if (closed_) return clock;
  clocks_.push_back(clock);
  clock->running = in_tick_ && parent != nullptr && parent->running;
  if (clock->running) running_clocks_.push_back(clock.get());
  return clock;
}

}  // namespace tickweave::detail
