#pragma once

#include <array>
#include <tickweave/core/input_event.hpp>

#include "versions.hpp"

namespace tickweave::detail {

/// Turns SFML's events into the engine's. All gamepads act as one.
class Translator {
public:
  void translate(const WindowEvent& event, std::vector<InputEvent>& events);

private:
  void lean(std::size_t axis, float position, std::vector<InputEvent>& events);

  std::array<int, 4> leanings_{};  // -1, 0 or 1, for x and y of the cross and then of the stick.
  float wheel_ = 0;
};

}  // namespace tickweave::detail
