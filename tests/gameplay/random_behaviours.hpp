#pragma once

// Behaviours that are trees of random steps, which one coroutine interprets. The trees stand for code: they are not
// saved, and a test changes them under a saved game as a patch would.

#include "support/behaviours.hpp"

namespace zoo {

// clang-format off
enum class Op : std::uint8_t {
  // Effects and results.
  note, emit, spawn, spawn_actor, add_actor, remove_other, remove_self, set_speed,
  read_int, read_real, read_text, read_id, roll,
  // Waits.
  delay, tick, event, keyed_event, until, gone, pressed, released, during, tween, tween_local, each_tick, each_late,
  // Steps that hold others.
  child, race, all, on, pause, repeat, maybe,
};
// clang-format on

struct Node {
  Op op = Op::note;
  int number = 0;
  std::vector<Node> first{};
  std::vector<Node> second{};
};

using Program = std::array<std::vector<Node>, 4>;

[[nodiscard]] Node random_node(tw::Random& random, int depth);
[[nodiscard]] Program random_program(tw::Random& random);

/// The code of this thread's zoos, and what has gone wrong in it.
struct Code {
  Program program;
  int misread = 0;  ///< Results that no step of their type could have given.
};

[[nodiscard]] Code& code();

[[nodiscard]] Behaviours catalog(std::uint64_t seed);

/// Begins a game of that code.
void open(tw::Simulation& simulation, std::uint64_t seed);

/// The input of that tick of that game.
[[nodiscard]] std::vector<tw::InputEvent> input_of(std::uint64_t seed, std::int64_t tick);

}  // namespace zoo
