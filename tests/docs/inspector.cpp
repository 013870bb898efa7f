// The manual's panel. It only has to compile, since tests/inspector clicks on one.

#include <imgui.h>

#include <tickweave/inspector.hpp>

namespace tw = tickweave;

namespace cheats {

struct World {
  void sync(auto& archive) { archive("gold", gold); }
  int gold = 0;
};

#include "inspector-cpp-1"

}  // namespace cheats
