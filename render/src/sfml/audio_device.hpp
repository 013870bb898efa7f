#pragma once

#include <memory>

namespace tickweave::detail {

/// Holds the audio device open, or gives null if there is none. Without one, SFML 2 reports nothing to its caller, and
/// its streams spin for ever.
[[nodiscard]] std::shared_ptr<const void> open_audio_device();

}  // namespace tickweave::detail
