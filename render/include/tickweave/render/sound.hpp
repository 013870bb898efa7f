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

  // It has a constructor, because GCC 12 mishandles temporary aggregates in co_await expressions.
  Sound() = default;
  Sound(Duration how_long, VoiceMaker voices = {})
      : length(how_long), make_voice(std::move(voices)), origin_(std::make_shared<bool>()) {}

  /// Whether one is a copy of the other.
  [[nodiscard]] bool same_as(const Sound& other) const { return origin_ && origin_ == other.origin_; }

  Duration length{};
  VoiceMaker make_voice;

private:
  std::shared_ptr<const void> origin_;
};

}  // namespace tickweave
