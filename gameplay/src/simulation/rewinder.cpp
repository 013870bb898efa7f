// Keeping the timeline as the game plays forward, and going back while the key is down.

#include "simulation/rewinder.hpp"

#include "simulation/outside_calls.hpp"

namespace tickweave::detail {

Rewinder::Rewinder(Simulation& simulation, const TimelineOptions& options)
    : simulation_(&simulation), timeline_(options) {
  timeline_.now = simulation.tick();
  simulation.outside_->keep_in(&timeline_);
  if (simulation.at_rest()) add_checkpoint(simulation.current().base().save(), false);
}

TimelineSpan Rewinder::span() const {
  TimelineSpan span = timeline_.span();
  if (looping_) {
    span.now = playing_at_;
    span.looped = looping_->moment;
  }
  return span;
}

bool Rewinder::trusts_snapshots() const {
  const bool has_behaviours =
      simulation_->has_game() && !simulation_->current().base().behaviour_runner().scripts->all.empty();
  return options().from_snapshots.value_or(has_behaviours && !has_strayed_);
}

bool Rewinder::begin_step(std::span<const InputEvent>& events) {
  if (looping_) {
    step_loop();
    return false;
  }
  // A host often sets a game up from outside, just after it has begun one.
  if (const auto begun = std::exchange(hash_at_start_, std::nullopt); begun && begun != simulation_->hash())
    add_checkpoint(simulation_->current().base().save(), true);

  const bool was_down = key_.down();
  const bool down = options().key && key_.take(*options().key, events, simulation_->input());
  if (down && may_go_back()) {
    go_back();
    return false;
  }
  if (was_down || down) events = catching_up_ = key_.catch_up(simulation_->input());
  has_gone_back_ = stuck_ = false;
  steps_owed_ = 0;
  settle_on_branch();
  timeline_.begin_tick(events);
  return true;
}

// The game that plays on was restored from that checkpoint, ordinary tasks and all.
void Rewinder::settle_on_branch() {
  if (!resumed_from_) return;
  timeline_.ways_to(*resumed_from_).front()->exact = true;
  resumed_from_.reset();
}

void Rewinder::end_tick() {
  hash_at_start_.reset();  // Of a game that this tick has loaded.
  timeline_.set_hash(simulation_->hash());
  if (timeline_.wants_checkpoint() && simulation_->at_rest())
    add_checkpoint(simulation_->current().base().save(), false);
  const bool had_any = !timeline_.empty();
  timeline_.trim(!trusts_snapshots());
  if (had_any && timeline_.empty() && !std::exchange(has_overflowed_, true))
    report({"nothing can be rewound, since one snapshot and its ticks are over the timeline's `most_bytes`"});
}

Checkpoint Rewinder::checkpoint_of(std::optional<SaveGame> save, bool exact) const {
  return {.tick = timeline_.now,
          .start = {simulation_->seed(), std::move(save)},
          .surroundings = simulation_->surroundings(),
          .time = simulation_->time(),
          .first_call = simulation_->outside_->next_in_timeline(),
          .exact = exact};
}

void Rewinder::add_checkpoint(std::optional<SaveGame> save, bool exact) {
  timeline_.add(checkpoint_of(std::move(save), exact));
}

void Rewinder::note_start(bool was_loaded) {
  if (seeking_) return;
  settle_on_branch();
  if (timeline_.empty()) timeline_.now = simulation_->tick();
  add_checkpoint(was_loaded ? std::optional{simulation_->current().base().save()} : std::nullopt, true);
}

void Rewinder::note_playing() {
  if (seeking_) return;
  hash_at_start_ = simulation_->hash();
  Checkpoint& start = *timeline_.ways_to(timeline_.now).front();
  if (!start.start.save) start.begun = simulation_->current().base().save();
}

// A file that is being written gets a moment to finish, or the past would have to start that wait again.
bool Rewinder::may_go_back() const {
  constexpr std::int64_t patience = 60;
  return has_gone_back_ || (timeline_.now > timeline_.first() && !simulation_->outside_->any_started_within(patience));
}

void Rewinder::go_back() {
  if (stuck_) return;
  // Where a seek has far to simulate, it is made less often and goes further.
  constexpr std::int64_t simulated_per_step = 1000;
  const std::vector<Checkpoint*> ways = timeline_.ways_to(timeline_.now - 1);
  const std::int64_t way = timeline_.now - (trusts_snapshots() ? ways.front() : ways.back())->tick;
  if (++steps_owed_ * simulated_per_step < std::max<std::int64_t>(way, 1) && has_gone_back_) return;
  has_gone_back_ = true;

  // It stops one tick in, and simulates that in each step, so that a bot which holds the key still runs.
  const std::int64_t earliest = timeline_.first() + 1;
  std::int64_t state =
      std::max(earliest, timeline_.now - (std::exchange(steps_owed_, 0) * std::max(options().speed, 1)));
  while (state > earliest && timeline_.hash_at(state) == timeline_.hash_at(state - 1)) --state;  // It stood still.
  if (const Result<> sought = go_to(state); !sought) {
    report(sought.error());
    stuck_ = true;
  }
  // In another build's ticks it may have gone further, to a snapshot. It then waits there, so that its speed is even.
  steps_owed_ = (timeline_.now - state) / std::max(options().speed, 1);
}

}  // namespace tickweave::detail
