#pragma once

#include <tickweave/coro/task.hpp>
#include <tickweave/render/sheet.hpp>
#include <tickweave/render/things.hpp>

namespace tickweave {

/// Shows each frame for its time, on the task's clock and without drift. The last frame stays.
Task<> animate(Sprite& sprite, Animation frames);

/// As animate(), over and over until it is cancelled.
Task<> animate_loop(Sprite& sprite, Animation frames);

}  // namespace tickweave
