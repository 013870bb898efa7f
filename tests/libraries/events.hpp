#pragma once

#include <tickweave/gameplay.hpp>

struct Unnamed {
  int number = 0;
};

// Each library has a type of its own by this name.
namespace {
struct Private {};
}  // namespace

/// Emits one Unnamed, one Killed and one Private.
[[gnu::visibility("default")]] void emit_all(tickweave::GameLog& log);

/// Adds 1 for each Unnamed, 10 for each Killed and 100 for each Private.
[[gnu::visibility("default")]] tickweave::Task<> tally(tickweave::GameLog& log, int& sum);
