#pragma once

#include <memory>
#include <tickweave/coro/tween.hpp>
#include <tickweave/render/sound.hpp>

namespace tickweave {

struct SoundOptions {
  float volume = 1;
  bool looping = false;
};

namespace detail {

struct PlaybackState {
  Clock clock;
  Duration ends;  // On that clock.
  float volume;
  std::unique_ptr<Voice> voice;  // Of an effect. Null if nothing can be heard.
  std::uint64_t fades = 0;
};

}  // namespace detail

/// A sound that plays for as long as this lives, and pauses with its clock. It keeps time by that clock, whether or not
/// anything is heard.
class [[nodiscard("the sound stops when this is destroyed")]] Playback {
public:
  explicit Playback(std::shared_ptr<detail::PlaybackState> state) : state_(std::move(state)) {}

  [[nodiscard]] float volume() const { return state_->volume; }

  /// It wins over any fade that is under way.
  void set_volume(float volume) {
    ++state_->fades;
    state_->volume = volume;
  }

  /// On the awaiting task's clock. It wins over any fade that is under way.
  Task<> fade_to(float volume, AnyDuration time) const;

  /// Never, if it loops.
  Task<> ended() const;

private:
  std::shared_ptr<detail::PlaybackState> state_;
};

}  // namespace tickweave
