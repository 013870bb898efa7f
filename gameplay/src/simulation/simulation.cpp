// Stepping, recording and replaying. Replacing and saving the game is in simulation_game.cpp, and the timeline in
// simulation_timeline.cpp.

#include <tickweave/core/finally.hpp>
#include <tickweave/gameplay/simulation/simulation.hpp>

#include "simulation/outside_calls.hpp"
#include "simulation/replayer.hpp"
#include "simulation/rewinder.hpp"

namespace tickweave {

Simulation::Simulation(TickRate rate) : Stepper(rate), outside_(detail::make_ref<detail::OutsideCalls>(scheduler())) {}

Simulation::~Simulation() { close(); }

void Simulation::close() noexcept {
  scheduler().close();
  requests_.drop(Requests::Kind::passing);
  try {
    carry_out_requests();
  } catch (...) {
    report(detail::current_error());
  }
  requests_.drop();
  game_.reset();
  make_game_ = nullptr;
}

void Simulation::carry_out_requests() {
  if (replayer_) requests_.drop(Requests::Kind::lasting);
  requests_.carry_out();
}

bool Simulation::ended() const { return Stepper::ended() || (game_ && play_.done()); }

bool Simulation::over() const { return ended() || (replayer_ && replayer_->over()) || !reloading_.outcome; }

void Simulation::step(std::span<const InputEvent> events) {
  if (busy_) throw Misuse{"Simulation::step was called from inside a task"};
  if (replayer_) {
    if (replayer_->over()) return;
    const Replay::Tick& recorded = replayer_->begin_tick();
    events = recorded.input;
    outside_->expect(recorded.results);
  }
  if (recorder_) recorder_->begin_tick(events);
  if (rewinder_ && !rewinder_->begin_step(events)) return after_tick(false);

  // A task's exception comes out once the tick is complete, so all that follows a tick is still done.
  std::exception_ptr error;
  try {
    run_tick(events);
  } catch (...) {
    error = std::current_exception();
  }
  after_tick(true);
  if (error) std::rethrow_exception(error);
}

void Simulation::run_tick(std::span<const InputEvent> events) {
  busy_ = true;
  const Finally idle{[this] { busy_ = false; }};
  for (const InputEvent& event : events) input().feed(event);
  // Format 1 was recorded before a game kept its own beat.
  if (replayer_ && replayer_->replay().format == 1) {
    scheduler().tick(rate().step(tick_++));
  } else {
    scheduler().tick(rate(), tick_++);
  }
}

void Simulation::serve_what_was_asked() {
  save_requests_.serve();
  for (const auto& replace : std::exchange(replacements_, {})) replace();
}

void Simulation::after_tick(bool went_forward) {
  serve_what_was_asked();
  if (std::exchange(timeline_spoilt_, false)) give_up_timeline();
  if (rewinder_ && went_forward) rewinder_->end_tick();
  if (recorder_) recorder_->end_tick(watched_state());
  if (replayer_) {
    replayer_->end_tick(watched_state());
    act_as_recorded();
    if (ended()) replayer_->end_game();
  }
  if (went_forward) reload_if_due();
}

StateWatch Simulation::watch_state(std::function<std::uint64_t()> hash) { return watches_.add(std::move(hash)); }

std::vector<std::uint64_t> Simulation::watched_hashes() const {
  std::vector<std::uint64_t> hashes;
  watches_.each([&hashes](const auto& hash) { hashes.push_back(hash()); });
  return hashes;
}

detail::WatchedState Simulation::watched_state() const {
  return {game_ ? std::optional{game_->base().save()} : std::nullopt, watched_hashes()};
}

std::uint64_t Simulation::hash() const {
  return detail::hash_with(game_ ? std::optional{game_->base().state_hash()} : std::nullopt, watched_hashes())
      .value_or(0);
}

void Simulation::check_host_may_act() const {
  if (busy_ || scheduler().in_task() || replayer_)
    throw Misuse{"a host seeks, loops and edits between ticks, and not in a replay"};
}

void Simulation::check_can_begin_session() const {
  if (recorder_ || replayer_ || scheduler().ticks() > 0)
    throw Misuse{"one recording or replay can begin, and only before the first tick"};
}

void Simulation::begin_session() {
  outside_->begin(recorder_.get(), replayer_ ? &replayer_->replay() : nullptr);
  refuse_unrecorded_waits(true);
  if (recorder_ && rewinder_) recorder_->add(detail::HostActs{rewinder_->options()});
}

void Simulation::refuse_unrecorded_waits(bool refuse) {
  if (!refuse) return scheduler().on_outside_wait(nullptr);
  scheduler().on_outside_wait([this](const Clock& clock) {
    if (is_outside(clock)) return;
    timeline_spoilt_ = !recorder_ && !replayer_ && rewinder_->options().gives_way;
    if (timeline_spoilt_) return;
    throw Misuse{
        "I/O and background work cannot be replayed or rewound. While recording or keeping a timeline, await them "
        "through Engine::recorded() or Simulation::recorded()"};
  });
}

Result<> Simulation::record(const std::filesystem::path& file, const ReplayStart& start) {
  check_can_begin_session();
  recorder_ = std::make_unique<detail::Recorder>(file, start, rate());
  begin_session();
  // The game is made before the file, so that a save which does not load leaves an earlier recording whole.
  Result<std::unique_ptr<detail::AnyGame>> game = make_game_ ? make(start) : nullptr;
  if (Result<> opened = game ? recorder_->open() : fail(game.error()); !opened) {
    static_cast<void>(finish());
    return opened;
  }
  if (*game) install(std::move(*game), start, Restoring::everything);
  return {};
}

void Simulation::replay(Replay replay) {
  check_can_begin_session();
  set_rate(replay.rate);
  replayer_ = std::make_unique<detail::Replayer>(std::move(replay));
  begin_session();
  // A timeline that the recording kept from the start must see the game begin.
  const auto& actions = replayer_->replay().actions;
  if (!actions.empty() && actions.begin()->first == 0 &&
      std::holds_alternative<TimelineOptions>(actions.begin()->second))
    keep_timeline_as_recorded(std::get<TimelineOptions>(actions.begin()->second));
  if (make_game_) begin_as_recorded(replayer_->replay().start);
  act_as_recorded();
}

void Simulation::begin_as_recorded(const ReplayStart& start) {
  const Result<> begun = make_game_ ? begin(start) : fail("the replay needs a simulation with rules");
  if (!begun) replayer_->give_up(begun.error());
}

void Simulation::act_as_recorded() {
  auto [action, end] = replayer_->replay().actions.equal_range(replayer_->ticks_played());
  for (; action != end; ++action) {
    if (const auto* const start = std::get_if<ReplayStart>(&action->second)) begin_as_recorded(*start);
    if (const auto* const edit = std::get_if<Edit>(&action->second)) begin_as_recorded(edit->result);
    if (const auto* const options = std::get_if<TimelineOptions>(&action->second)) keep_timeline_as_recorded(*options);
    // One that failed in the recording fails here too, and any other failure shows in the next hash.
    if (const auto* const seek = std::get_if<Seek>(&action->second); seek != nullptr && rewinder_)
      static_cast<void>(rewinder_->seek(seek->tick));
    if (const auto* const change = std::get_if<LoopChange>(&action->second); change != nullptr && rewinder_)
      static_cast<void>(rewinder_->loop(change->moment));
  }
}

void Simulation::keep_timeline_as_recorded(const TimelineOptions& options) {
  if (!rewinder_ || rewinder_->options() != options) rewinder_ = std::make_unique<detail::Rewinder>(*this, options);
}

Result<> Simulation::finish() {
  outside_->end();
  refuse_unrecorded_waits(rewinder_ != nullptr);
  Result<> outcome;
  if (recorder_) outcome = std::exchange(recorder_, nullptr)->finish();
  if (replayer_) {
    requests_.drop(Requests::Kind::lasting);
    outcome = std::exchange(replayer_, nullptr)->outcome();
  }
  Result<> reloaded = std::exchange(reloading_.outcome, {});
  return outcome ? reloaded : outcome;
}

bool Simulation::is_outside(const Clock& clock) const { return clock.follows(outside_->clock()); }

Task<Bytes> Simulation::exchange(Task<Bytes> outside) {
  const Bytes bytes = co_await outside_->call(detail::with_exception_encoded(std::move(outside), error_categories_));
  co_return detail::value_or_throw(bytes, error_categories_);
}

}  // namespace tickweave
