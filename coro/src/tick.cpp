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
  trim_after_burst();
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
  stamp = static_cast<std::uint32_t>(later(ui_clock->now, elapsed) / std::chrono::milliseconds{1});
  clocks.advance(elapsed, rate);
  const std::vector<ClockState*>& running = clocks.running();
  const std::uint64_t begun_in_this_tick = next_order;
  run_woken();
  run_sources(Source::Phase::arrivals);
  run_sources(Source::Phase::input);
  run_time(running, begun_in_this_tick);
  for (std::size_t at = 0; at < running.size(); ++at) {
    if (running[at]->skip_asked) fast_forward(*running[at]);
  }
  run_sources(Source::Phase::events);
  clocks.put_in_order();
  run_conditions(running);

  clocks.put_in_order();
  run_late(running);
  run_woken();

  in_tick_ = false;
  tick_end.flip();
  run_due(tick_end);
}

// The arrays that a burst of tasks has grown are kept for a while, in case it comes again.
void Runtime::trim_after_burst() {
  constexpr int patience = 32;
  quiet_ticks_ = jobs_.oversized() ? quiet_ticks_ + 1 : 0;
  if (quiet_ticks_ < patience) return;
  jobs_.trim();
  clocks.trim();
  woken_.trim();
  tick_end.trim();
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

void Runtime::run_time(const std::vector<ClockState*>& taking_part, std::uint64_t newer) noexcept {
  for (std::size_t at = 0; at < taking_part.size(); ++at) {
    resume_each([&clock = *taking_part[at]](auto visit) { clock.timers.expire(clock.now, visit); });
  }
  run_woken();
  for (std::size_t at = 0; at < taking_part.size(); ++at) {
    ClockState& clock = *taking_part[at];
    if (!clock.each_tick.empty()) run_recurring(clock.each_tick, clock.step, newer);
    run_due(clock.next_tick);
  }
  run_woken();
}

void Runtime::run_late(const std::vector<ClockState*>& taking_part) noexcept {
  const std::uint64_t newer = next_order;
  for (ClockState* const clock : taking_part) clock->late.flip();
  for (std::size_t at = 0; at < taking_part.size(); ++at) {
    ClockState& clock = *taking_part[at];
    if (!clock.each_late.empty()) run_recurring(clock.each_late, clock.step, newer);
    run_due(clock.late);
  }
}

// Those whose order is `newer` or above are left for the next time.
void Runtime::run_recurring(WaitQueue& queue, Duration step, std::uint64_t newer) noexcept {
  const auto prepare = [step](const Wait& wait) {
    const auto& soon = static_cast<const Recurring&>(wait);
    prefetch(soon.subject);
    if (soon.left <= step) soon.fetch_ahead();
  };
  const auto visit_all = [&](auto offer_to) {
    queue.visit_in_place(prepare, [&](Wait& wait) {
      auto& recurring = static_cast<Recurring&>(wait);
      if (recurring.order < newer) offer_to(recurring, [&] { return recurring.recur(step); });
    });
  };
  if (profiler.enabled()) [[unlikely]] {
    visit_all([this](Recurring& wait, auto test) { offer(wait, test); });
  } else {
    visit_all([this](Recurring& wait, auto test) { offer_as(wait.job, wait, test); });
  }
  active.job = no_job;
}

void Runtime::run_due(PhaseQueue& queue) noexcept {
  if (!queue.due().empty()) resume_each([&queue](auto visit) { queue.due().drain(visit); });
}

void Runtime::run_conditions(const std::vector<ClockState*>& taking_part) noexcept {
  const std::uint64_t newer = next_order;
  for (std::size_t at = 0; at < taking_part.size(); ++at) {
    WaitQueue& conditions = taking_part[at]->conditions;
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
  std::vector<ClockState*> by_age;  // The same, with parents before their children.
  std::size_t examined = 0;
  for (int steps = 0; steps < max_steps && skipped.skip_asked; ++steps) {
    for (; examined < clocks.running().size(); ++examined) {
      ClockState* const clock = clocks.running()[examined];
      if (!clock->follows(skipped)) continue;
      family.push_back(clock);
      clock->ring_alarms(Duration::max());  // Its children that have timers join the family too.
    }
    if (by_age.size() != family.size()) {
      std::ranges::sort(family, ClockList::goes_before);
      by_age = family;
      std::ranges::sort(by_age, {}, &ClockState::serial);
    }
    for (ClockState* const clock : family) clock->skip_waiters.wake_all();
    run_woken();

    const bool per_tick = std::ranges::any_of(family, &ClockState::needs_every_tick);
    const bool timed = std::ranges::any_of(family, [](const ClockState* clock) { return !clock->timers.empty(); });
    if (!per_tick && !timed) return;

    // With nothing to run on the way, the whole steps before the next timer are taken as one.
    const bool idle = !per_tick && family.size() == 1 && skipped.scale == 1;
    const std::int64_t leap =
        idle ? std::max<std::int64_t>(1, (skipped.timers.earliest() - skipped.now) / usual_step) : 1;
    for (ClockState* const clock : by_age) clock->advance(clock == &skipped ? usual_step * leap : clock->parent->step);
    run_time(family, next_order);
    run_conditions(family);
    run_late(family);
  }
}

// NOLINTEND(modernize-loop-convert)

void Runtime::add_source(Source& source, Source::Phase phase) {
  if (!closed_) sources_[static_cast<std::size_t>(phase)].emplace_back(source);
}

Ref<ClockState> Runtime::add_clock(ClockState* parent, const ClockOptions& options) {
  auto clock = make_ref<ClockState>(*this, parent, options);
  clock->running = in_tick_ && parent != nullptr && parent->running;
  add_awake(*clock);
  return clock;
}

}  // namespace tickweave::detail
