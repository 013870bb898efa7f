// Simulating the way from a checkpoint to a tick of the past.

#include <tickweave/core/finally.hpp>

#include "save/differences.hpp"
#include "simulation/outside_calls.hpp"
#include "simulation/rewinder.hpp"

namespace tickweave::detail {

// What was asked for before a seek is still to be done, and nothing that is asked for during it.
template <class Search>
auto Rewinder::in_the_past(const Search& search) {
  Requests asked = std::exchange(simulation_->requests_, {});
  seeking_ = true;
  const Finally back_in_the_present{[&] {
    seeking_ = false;
    hash_at_start_.reset();
    simulation_->outside_->end_past();
    simulation_->requests_ = std::move(asked);
  }};
  return search();
}

Result<> Rewinder::seek(std::int64_t state) {
  end_loop();
  return state == timeline_.now ? Result<>{} : go_to(state);
}

Result<> Rewinder::go_to(std::int64_t state) {
  Simulation& simulation = *simulation_;
  const std::string cannot = "cannot go to tick " + std::to_string(state) + ": ";
  if (state < timeline_.first() || state > timeline_.last())
    return fail(cannot + "the timeline has those from " + std::to_string(timeline_.first()) + " to " +
                std::to_string(timeline_.last()));
  if (state <= timeline_.inherited_to)
    return naming("cannot go to tick " + std::to_string(state), go_to_inherited(state));
  if (!trusts_snapshots() && !timeline_.ways_to(state).back()->exact) {
    return fail(cannot +
                "the timeline does not have the game's start, and snapshots may miss what its tasks keep. If they keep "
                "nothing, set `from_snapshots`");
  }

  const ReplayStart present{simulation.seed(), simulation.snapshot()};
  std::optional<Stray> stray;
  const Checkpoint* const used = in_the_past([&] { return find_way(state, *present.save, stray); });
  if (used == nullptr) {
    static_cast<void>(simulation.replace_game(present, Simulation::Restoring::everything));
    return fail(cannot + stray->text() +
                ". The game depends on something that is neither saved nor recorded, such as a change that its host "
                "made between ticks");
  }
  if (stray && !std::exchange(has_strayed_, true)) {
    report({"rewinding is slow, since snapshots miss some of this game's state. From one, " + stray->text() +
            ". Keep that state in the world or a behaviour, rather than in an ordinary task"});
  }
  timeline_.now = state;
  resumed_from_ = used->tick;
  return {};
}

// Where this build plays those ticks differently, only the snapshot before them is a true past. If that does not load,
// nothing has changed.
Result<> Rewinder::go_to_inherited(std::int64_t state) {
  const Checkpoint& from = *timeline_.ways_to(state).front();
  return in_the_past([&]() -> Result<> {
    std::optional<Stray> stray;
    const bool reached = play(from, state, stray);
    if (Result<> loaded = reached ? Result<>{} : put_back(from); !loaded) return loaded;
    timeline_.now = playing_at_;
    resumed_from_ = from.tick;
    return {};
  });
}

// Null if there is none.
const Checkpoint* Rewinder::find_way(std::int64_t state, const SaveGame& present, std::optional<Stray>& stray) {
  try_out_snapshots(stray);
  const std::vector<Checkpoint*> ways = timeline_.ways_to(state);
  const std::size_t snapshots_to_try = trusts_snapshots() && (!stray || options().from_snapshots) ? 2 : 0;
  for (std::size_t at = 0; at != ways.size(); ++at) {
    const bool is_last = at + 1 == ways.size();
    if (at >= snapshots_to_try && !is_last) continue;
    if (play(*ways[at], state, stray)) return ways[at];
  }
  find_cause(*stray, present);
  return nullptr;
}

// A seek simulates only a few ticks, in which a slow timer that no snapshot has would seldom show. So now and then a
// long stretch is played from one snapshot: as long as hashing some megabytes allows.
void Rewinder::try_out_snapshots(std::optional<Stray>& stray) {
  constexpr std::size_t bytes_to_hash = 10'000'000;
  const std::int64_t last = timeline_.last();
  std::vector<Checkpoint*> ways = timeline_.ways_to(last);
  if (ways.back()->exact) ways.pop_back();
  if (has_strayed_ || options().from_snapshots || ways.empty()) return;
  const auto stretch = static_cast<std::int64_t>(bytes_to_hash / ways.front()->start.save->state.size());
  while (ways.size() > 1 && last - ways.back()->tick > stretch) ways.pop_back();
  // Until a whole stretch has been seen, it tries again each time that there is twice as much.
  if (tried_out_to_ && last - *tried_out_to_ < std::min(stretch, *tried_out_to_ - timeline_.first())) return;
  tried_out_to_ = last;
  if (play(*ways.back(), last, stray) || !stray->game) return;
  const Checkpoint* const start = timeline_.ways_to(last).back();
  if (start->exact) static_cast<void>(play(*start, stray->state, stray));
}

Result<> Rewinder::put_back(const Checkpoint& checkpoint) {
  Result<std::unique_ptr<AnyGame>> game =
      simulation_->make(checkpoint.start, {.quiet = checkpoint.tick <= timeline_.inherited_to});
  if (!game) return fail("its snapshot does not load", game.error());
  put_back(std::move(*game), checkpoint);
  return {};
}

void Rewinder::put_back(std::unique_ptr<AnyGame> game, const Checkpoint& checkpoint) {
  Simulation& simulation = *simulation_;
  playing_at_ = checkpoint.tick;
  simulation.outside_->begin_past(checkpoint.first_call);
  simulation.put_in_place(std::move(game), checkpoint.start, &checkpoint.surroundings,
                          Simulation::Restoring::everything, [&] {
                            // Again, since the old game's tasks may have made calls as they ended.
                            simulation.outside_->begin_past(checkpoint.first_call);
                            simulation.undone_ = simulation.scheduler().now() - checkpoint.time;
                            simulation.seek_hooks_.call();
                          });
  simulation.seed_ = checkpoint.start.seed;
}

// Gives the cause, if the game is not then as it was.
std::optional<std::string> Rewinder::begin_at(const Checkpoint& checkpoint) {
  const Simulation& simulation = *simulation_;
  if (const Result<> loaded = put_back(checkpoint); !loaded) return ": " + loaded.error().message;
  if (checkpoint.exact) return std::nullopt;

  if (simulation.outside_->next_in_timeline() != checkpoint.first_call) return ": `play` calls recorded() as it starts";
  if (!simulation.at_rest()) return ": `play` opens a dialogue or a menu, or pauses, as it starts";
  const GameBase& loaded = simulation.current().base();
  if (loaded.state_hash() == checkpoint.start.save->hash()) return std::nullopt;
  return first_difference(*checkpoint.start.save, loaded.save());
}

// Only the first stray is noted. A later way that is still right at that tick shows which field was wrong.
bool Rewinder::play(const Checkpoint& from, std::int64_t to, std::optional<Stray>& stray) {
  if (std::optional<std::string> cause = begin_at(from)) {
    if (!stray) stray = Stray{.state = from.tick, .cause = std::move(*cause)};
    return false;
  }
  while (playing_at_ < to) {
    play_tick();
    if (simulation_->hash() != timeline_.hash_at(playing_at_)) {
      if (!stray) stray = Stray{playing_at_, simulation_->snapshot()};
      return false;
    }
    if (stray && stray->state == playing_at_ && stray->game)
      stray->cause = first_difference(simulation_->snapshot(), *std::exchange(stray->game, std::nullopt));
  }
  return true;
}

void Rewinder::play_tick() {
  Simulation& simulation = *simulation_;
  const std::int64_t tick = playing_at_++;
  simulation.outside_->expect_past(timeline_.arrivals_of(tick));
  try {
    simulation.run_tick(timeline_.input_of(tick));
  } catch (...) {  // NOLINT(bugprone-empty-catch): it came out when the tick first ran, or else the hash will differ
  }
  simulation.serve_what_was_asked();
  simulation.requests_.drop(Requests::Kind::lasting);
  if (!looping_) simulation.requests_.drop();
}

// No way was right, so the last one plays on to a tick whose state is known.
void Rewinder::find_cause(Stray& stray, const SaveGame& present) {
  if (!stray.cause.empty()) return;
  const Checkpoint* const next = timeline_.checkpoint_from(playing_at_);
  const bool has_snapshot = next != nullptr && !next->exact;
  if (!has_snapshot && (timeline_.now < playing_at_ || (next != nullptr && next->tick <= timeline_.now))) return;
  while (playing_at_ < (has_snapshot ? next->tick : timeline_.now)) play_tick();
  SaveGame known = has_snapshot ? *next->start.save : present;
  known.surroundings.reset();
  known.info = simulation_->current().base().save().info;
  const std::string field = first_difference(known, simulation_->current().base().save());
  if (!field.empty()) stray.cause = ", and by tick " + std::to_string(playing_at_) + field;
}

}  // namespace tickweave::detail
