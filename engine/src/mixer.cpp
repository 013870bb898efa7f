#include <tickweave/engine/mixer.hpp>

namespace tickweave::detail {

void Mixer::make_audible(const std::shared_ptr<PlaybackState>& playback, const Sound& sound, bool looping,
                         Requests& requests) {
  if (looping) return give_voice(playback, sound, true);
  requests.add(Requests::Kind::passing, [this, sound, wanted = std::weak_ptr{playback}] {
    if (const auto still_wanted = wanted.lock()) give_voice(still_wanted, sound, false);
  });
}

// A voice starts paused, so nothing is heard before update().
void Mixer::give_voice(const std::shared_ptr<PlaybackState>& playback, const Sound& sound, bool looping) {
  playback->voice = sound.make_voice(looping);
  if (playback->voice) voiced_.push_back(playback);
}

void Mixer::update(float volume) {
  std::erase_if(voiced_, [](const auto& playback) { return playback.expired(); });
  for (const auto& playback : voiced_) {
    const auto state = playback.lock();
    state->voice->set_volume(state->volume * volume);
    state->voice->set_paused(state->clock.paused());
  }
}

}  // namespace tickweave::detail
