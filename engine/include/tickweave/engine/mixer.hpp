#pragma once

#include <tickweave/engine/playback.hpp>
#include <tickweave/gameplay/simulation/requests.hpp>

namespace tickweave::detail {

/// Gives playbacks their voices, and keeps those as loud and as paused as the game wants them.
class Mixer {
public:
  /// An effect is a request, and stays silent if that is dropped. A sound that loops is a wish, which is heard for as
  /// long as it lasts, whenever it was made. If one wish ends and another for the same sound is made in one frame, as
  /// in a load, the music plays on.
  void make_audible(const std::shared_ptr<PlaybackState>& playback, const Sound& sound, bool looping,
                    Requests& requests);

  /// Called once in each frame.
  void update(float volume, bool paused);

private:
  struct Wish {
    std::weak_ptr<PlaybackState> playback;
    Sound sound;
    std::unique_ptr<Voice> voice{};
    bool granted = false;
  };

  void grant_wishes();

  std::vector<std::weak_ptr<PlaybackState>> effects_;
  std::vector<Wish> wishes_;
};

}  // namespace tickweave::detail
