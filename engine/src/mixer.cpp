#include <algorithm>
#include <tickweave/engine/mixer.hpp>

namespace tickweave::detail {

// A voice starts paused, so nothing is heard before update().
void Mixer::make_audible(const std::shared_ptr<PlaybackState>& playback, const Sound& sound, bool looping,
                         Requests& requests) {
  if (looping) return wishes_.push_back({playback, sound});
  requests.add(Requests::Kind::passing, [this, sound, wanted = std::weak_ptr{playback}] {
    const auto still_wanted = wanted.lock();
    if (still_wanted) still_wanted->voice = sound.make_voice(false);
    if (still_wanted && still_wanted->voice) effects_.push_back(still_wanted);
  });
}

void Mixer::grant_wishes() {
  for (Wish& wish : wishes_) {
    if (wish.playback.expired() || std::exchange(wish.granted, true)) continue;
    const auto ended = std::ranges::find_if(wishes_, [&wish](const Wish& other) {
      return other.voice && other.playback.expired() && other.sound.identity == wish.sound.identity;
    });
    wish.voice = ended != wishes_.end() ? std::move(ended->voice) : wish.sound.make_voice(true);
  }
  std::erase_if(wishes_, [](const Wish& wish) { return wish.playback.expired() || !wish.voice; });
}

void Mixer::update(float volume, bool paused) {
  const auto follow = [volume, paused](Voice& voice, const PlaybackState& state) {
    voice.set_volume(state.volume * volume);
    voice.set_paused(paused || state.clock.paused());
  };
  grant_wishes();
  for (const Wish& wish : wishes_) follow(*wish.voice, *wish.playback.lock());
  std::erase_if(effects_, [](const auto& playback) { return playback.expired(); });
  for (const auto& playback : effects_) {
    const auto state = playback.lock();
    follow(*state->voice, *state);
  }
}

}  // namespace tickweave::detail
