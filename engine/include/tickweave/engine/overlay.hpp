#pragma once

#include <tickweave/engine/engine.hpp>

namespace tickweave {

/// Until it is cancelled, `toggle` shows and hides the live task tree, a graph of frame times, and the dirty
/// rectangles. Page Up and Page Down scroll the tree. It runs on the UI clock, and hides no input from the game.
Task<> debug_overlay(Engine& engine, Control toggle = Key::f3);

}  // namespace tickweave
