#include <tickweave/engine/playback.hpp>

namespace tickweave {

Task<> Playback::fade_to(float volume, AnyDuration time) const {
  return [](std::shared_ptr<detail::PlaybackState> state, float to, Duration length) -> Task<> {
    co_await tween(state->volume, to, length);
  }(state_, volume, time);
}

Task<> Playback::ended() const {
  return [](Clock clock, Duration end) -> Task<> {
    if (end > clock.now()) co_await on(clock, delay(end - clock.now()));
  }(state_->clock, state_->ends);
}

}  // namespace tickweave
