#include <tickweave/engine/playback.hpp>

#include "fading.hpp"

namespace tickweave {

Task<> Playback::fade_to(float volume, AnyDuration time) const {
  return detail::tween_of(detail::Fading{state_, state_->volume, state_->fades}, volume, time, Ease::linear);
}

Task<> Playback::ended() const {
  return [](Clock clock, Duration end) -> Task<> {
    if (end > clock.now()) co_await on(clock, delay(end - clock.now()));
  }(state_->clock, state_->ends);
}

}  // namespace tickweave
