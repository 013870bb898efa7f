// Playing a moment of the past over and over, with the input that it had. No hash is checked: it is for seeing what
// other code makes of the same presses.

#include <tickweave/core/finally.hpp>

#include "simulation/outside_calls.hpp"
#include "simulation/rewinder.hpp"

namespace tickweave::detail {

Checkpoint Rewinder::present() const {
  return looping_ ? looping_->present : checkpoint_of(simulation_->current().base().save(), true);
}

Result<> Rewinder::loop(std::optional<Moment> moment) {
  if (moment) return begin_loop(*moment);
  end_loop();
  return {};
}

Result<> Rewinder::begin_loop(Moment moment) {
  if (moment.from >= moment.to || moment.from < timeline_.first() || moment.to > timeline_.last()) {
    return fail("cannot loop from tick " + std::to_string(moment.from) + " to " + std::to_string(moment.to) +
                ": it must run forward, between " + std::to_string(timeline_.first()) + " and " +
                std::to_string(timeline_.last()));
  }
  end_loop();
  // Since lasting requests are dropped from here on.
  simulation_->carry_out_requests();
  Checkpoint left = present();
  if (Result<> reached = seek(moment.from); !reached) return reached;
  // In a scene or a menu no snapshot is whole, so each round then begins earlier, unseen.
  Checkpoint start = simulation_->at_rest() ? present() : *timeline_.ways_to(timeline_.now).front();
  timeline_.now = left.tick;
  resumed_from_.reset();
  looping_ = {moment, std::move(start), std::move(left)};
  return loop_on();
}

Result<> Rewinder::loop_on() {
  if (!looping_) return {};
  seeking_ = true;
  Result<> begun = start_loop_again();
  if (!begun) end_loop();
  return naming("the loop has ended", std::move(begun));
}

Result<> Rewinder::start_loop_again() {
  // The sounds of the round's last tick are still to be played, and none of the way to its first.
  Requests asked = std::exchange(simulation_->requests_, {});
  const Finally keep_them{[&] { simulation_->requests_ = std::move(asked); }};
  return put_back(looping_->start).map([this] {
    while (playing_at_ < looping_->moment.from && !simulation_->ended()) play_tick();
  });
}

void Rewinder::step_loop() {
  play_tick();
  // A game that has ended would end its host's run.
  if (playing_at_ < looping_->moment.to && !simulation_->ended()) return;
  if (const Result<> begun = loop_on(); !begun) report(begun.error());
}

void Rewinder::end_loop() {
  if (!looping_) return;
  Checkpoint left = std::move(std::exchange(looping_, std::nullopt)->present);
  Result<std::unique_ptr<AnyGame>> game = simulation_->make(left.start);
  if (game) return go_on_from(std::move(*game), std::move(left));
  // The game goes on from where the loop was, as if that had been loaded.
  report(fail("the game from before the loop does not load", game.error()).value());
  seeking_ = false;
  simulation_->outside_->end_past();
  add_checkpoint(simulation_->current().base().save(), true);
}

void Rewinder::go_on_from(std::unique_ptr<AnyGame> game, Checkpoint checkpoint) {
  seeking_ = true;
  put_back(std::move(game), checkpoint);
  simulation_->outside_->end_past();
  seeking_ = false;
  // Its ordinary tasks have started afresh, so the ticks ahead may not come out as they did.
  if (timeline_.now < timeline_.last()) timeline_.inherited_to = timeline_.last();
  timeline_.insert(std::move(checkpoint));
}

}  // namespace tickweave::detail
