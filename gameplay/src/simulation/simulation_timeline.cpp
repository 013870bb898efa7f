// What a host can do with a Simulation's timeline. The Rewinder does the work.

#include "simulation/outside_calls.hpp"
#include "simulation/rewinder.hpp"

namespace tickweave {

void Simulation::keep_timeline(const TimelineOptions& options) {
  if (busy_ || rewinder_) throw Misuse{"a simulation begins one timeline, between ticks"};
  if (recorder_) recorder_->add(detail::HostActs{options});
  rewinder_ = std::make_unique<detail::Rewinder>(*this, options);
  refuse_unrecorded_waits(true);
}

void Simulation::give_up_timeline() {
  report({"there is no timeline from here on, since the game awaits I/O or background work without recorded()"});
  rewinder_->end_loop();
  outside_->keep_in(nullptr);
  rewinder_.reset();
  refuse_unrecorded_waits(false);
}

std::optional<TimelineSpan> Simulation::timeline() const {
  return rewinder_ ? std::optional{rewinder_->span()} : std::nullopt;
}

detail::Rewinder& Simulation::rewinder() const {
  if (!rewinder_) throw Misuse{"the simulation keeps no timeline. Call keep_timeline() first"};
  return *rewinder_;
}

Result<> Simulation::seek(std::int64_t tick) {
  detail::Rewinder& past = rewinder();
  check_host_may_act();
  if (recorder_) recorder_->add(detail::HostActs{Seek{tick}});
  return past.seek(tick);
}

Result<> Simulation::loop(std::optional<Moment> moment) {
  detail::Rewinder& past = rewinder();
  check_host_may_act();
  if (recorder_) recorder_->add(detail::HostActs{LoopChange{moment}});
  return past.loop(moment);
}

SeekHook Simulation::on_seek(std::function<void()> hook) { return seek_hooks_.add(std::move(hook)); }

bool Simulation::seeking() const { return rewinder_ && rewinder_->seeking(); }

bool Simulation::rewinding() const { return rewinder_ && rewinder_->key_is_down(); }

}  // namespace tickweave
