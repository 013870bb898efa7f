#include "simulation/rewinder.hpp"

#include <tickweave/core/finally.hpp>

#include "save/differences.hpp"
#include "simulation/outside_calls.hpp"

namespace tickweave::detail {

Rewinder::Rewinder(Simulation& simulation, const TimelineOptions& options)
    : simulation_(&simulation), timeline_(options) {
  timeline_.now = simulation.tick();
  simulation.outside_->keep_in(timeline_);
  if (simulation.at_rest()) take_checkpoint();
}

bool Rewinder::trusts_snapshots() const {
  return options().from_snapshots.value_or(!has_strayed_ && simulation_->has_game() &&
                                           !simulation_->current().base().behaviour_runner().scripts->all.empty());
}

// ---- Playing forward.

bool Rewinder::begin_step(std::span<const InputEvent>& events) {
  const bool was_down = key_.down();
  if (options().key && key_.take(*options().key, events, simulation_->input())) {
    go_back();
    return false;
  }
  if (was_down) events = catching_up_ = key_.catch_up(simulation_->input());
  stuck_ = false;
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
  timeline_.set_hash(simulation_->hash());
  if (timeline_.wants_checkpoint() && simulation_->at_rest()) take_checkpoint();
  timeline_.trim(!trusts_snapshots());
}

void Rewinder::take_checkpoint() {
  timeline_.add({.start = {simulation_->seed(), simulation_->current().base().save()},
                 .surroundings = simulation_->surroundings(),
                 .first_call = simulation_->outside_->next_in_timeline()});
}

void Rewinder::note_start(const ReplayStart& start) {
  if (seeking_) return;
  settle_on_branch();
  if (timeline_.empty()) timeline_.now = simulation_->tick();
  timeline_.add({.start = {simulation_->seed(), start.save},
                 .surroundings = simulation_->surroundings(),
                 .first_call = simulation_->outside_->next_in_timeline(),
                 .exact = true});
}

// ---- Going back.

void Rewinder::go_back() {
  if (stuck_ || timeline_.empty()) return;
  std::int64_t state = std::max(timeline_.first(), timeline_.now - std::max(options().speed, 1));
  // A menu has no snapshots, and a long one would be simulated again for each step. So most of it is leapt over.
  constexpr std::int64_t longest_way = 900;
  if (trusts_snapshots()) state = std::min(state, timeline_.ways_to(state).front()->tick + longest_way);
  if (const Result<> sought = seek(state); !sought) {
    report(sought.error());
    stuck_ = true;
  }
}

std::vector<Checkpoint*> Rewinder::ways_to_try(std::int64_t state) {
  std::vector<Checkpoint*> ways = timeline_.ways_to(state);
  constexpr std::size_t snapshots_tried = 2;
  const bool trusted = trusts_snapshots() || !ways.back()->exact;
  if (trusted && ways.size() > snapshots_tried + 1) ways.erase(ways.begin() + snapshots_tried, ways.end() - 1);
  if (trusted) return ways;
  // The oldest snapshot is tried once, only to be able to say what keeps this game from using them.
  const bool diagnoses = ways.size() > 1 && !has_strayed_ && !std::exchange(has_diagnosed_, true);
  ways.erase(ways.begin(), ways.end() - (diagnoses ? 2 : 1));
  return ways;
}

Result<> Rewinder::seek(std::int64_t state) {
  Simulation& simulation = *simulation_;
  if (state == timeline_.now) return {};
  if (state < timeline_.first() || state > timeline_.last()) {
    return fail("cannot go to tick " + std::to_string(state) + ": the timeline has those from " +
                std::to_string(timeline_.first()) + " to " + std::to_string(timeline_.last()));
  }
  const ReplayStart present{simulation.seed(), simulation.snapshot()};
  const std::vector<Checkpoint*> ways = ways_to_try(state);
  const bool only_exact = !trusts_snapshots() && ways.back()->exact;
  std::optional<Stray> stray;
  const Checkpoint* used = nullptr;
  {
    // What was asked for before the seek is still to be done, and nothing that is asked for during it.
    Requests asked = std::exchange(simulation.requests_, {});
    seeking_ = true;
    const Finally back_in_the_present{[&] {
      seeking_ = false;
      simulation.outside_->end_past();
      simulation.requests_ = std::move(asked);
    }};
    for (const Checkpoint* const way : ways) {
      if (play(*way, state, stray) && (way->exact || !only_exact)) used = way;
      if (used != nullptr) break;
    }
  }
  const std::string strayed =
      stray ? "tick " + std::to_string(stray->state) + " came out otherwise" + stray->field : "";
  if (used == nullptr) {
    static_cast<void>(simulation.replace_game(present, Simulation::Restoring::everything));
    return fail("cannot go to tick " + std::to_string(state) + ": however it was simulated again, " + strayed +
                ". The game depends on something that is neither saved nor recorded");
  }
  if (stray && !std::exchange(has_strayed_, true)) {
    report({"rewinding is slow, since snapshots miss some of this game's state. From one, " + strayed +
            ". Keep that state in the world or a behaviour, rather than in an ordinary task"});
  }
  timeline_.now = state;
  resumed_from_ = used->tick;
  return {};
}

bool Rewinder::begin_at(const Checkpoint& checkpoint) {
  Simulation& simulation = *simulation_;
  simulation.outside_->begin_past(checkpoint.first_call);
  Result<std::unique_ptr<AnyGame>> game = simulation.make(checkpoint.start);
  if (!game) return false;
  // The old game's tasks may make calls as they end, which the past did not have.
  simulation.put_in_place(std::move(*game), checkpoint.start, &checkpoint.surroundings,
                          Simulation::Restoring::everything,
                          [&] { simulation.outside_->begin_past(checkpoint.first_call); });
  simulation.seed_ = checkpoint.start.seed;
  // Nor did it have those that `play` makes as it starts afresh from a snapshot.
  return checkpoint.exact || simulation.outside_->next_in_timeline() == checkpoint.first_call;
}

// Only the first stray is noted. A later way that is still right at that tick shows which field was wrong.
bool Rewinder::play(const Checkpoint& from, std::int64_t to, std::optional<Stray>& stray) {
  const auto strays_at = [&](std::int64_t state, bool has_game) {
    if (!stray) stray = Stray{state, has_game ? std::optional{simulation_->snapshot()} : std::nullopt};
    return false;
  };
  if (!begin_at(from)) return strays_at(from.tick, false);
  if (!from.exact && simulation_->current().base().state_hash() != from.start.save->hash()) {
    stray = stray.value_or(
        Stray{from.tick, std::nullopt, first_difference(*from.start.save, simulation_->current().base().save())});
    return false;
  }
  for (std::int64_t state = from.tick + 1; state <= to; ++state) {
    play_tick(state - 1);
    if (simulation_->hash() != timeline_.hash_at(state)) return strays_at(state, true);
    if (stray && stray->state == state && stray->game)
      stray->field = first_difference(simulation_->snapshot(), *stray->game);
  }
  return true;
}

void Rewinder::play_tick(std::int64_t tick) {
  Simulation& simulation = *simulation_;
  simulation.outside_->expect_past(timeline_.arrivals_of(tick));
  try {
    simulation.run_tick(timeline_.input_of(tick));
  } catch (...) {  // NOLINT(bugprone-empty-catch): it came out when the tick first ran, or else the hash will differ
  }
  simulation.serve_what_was_asked();
  simulation.requests_.drop();
}

}  // namespace tickweave::detail
