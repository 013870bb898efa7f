#pragma once

#include <functional>
#include <memory>
#include <tickweave/core/time.hpp>

namespace tickweave {

/// One playing of a sound. It starts paused, and stops when it is destroyed.
class Voice {
public:
  virtual ~Voice() = default;

  /// From 0 to 1.
  virtual void set_volume(float volume) = 0;
  virtual void set_paused(bool paused) = 0;
};

/// An effect or a piece of music. Its length is known without any device, so waiting for it replays exactly.
struct Sound {
  static constexpr bool pass_by_value = true;

  /// Gives null if it cannot be played.
  using VoiceMaker = std::function<std::unique_ptr<Voice>(bool looping)>;

  Duration length{};
  VoiceMaker make_voice{};

  /// Copies share it, so that the host knows a track again.
  std::shared_ptr<const void> identity = std::make_shared<bool>();
};

}  // namespace tickweave
