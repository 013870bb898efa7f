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
  Duration length{};

  /// Gives null if it cannot be played.
  std::function<std::unique_ptr<Voice>(bool looping)> make_voice{};
};

}  // namespace tickweave
