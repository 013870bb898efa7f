#pragma once

#include "harness.hpp"

// What every scheduler is asked to do. Each task counts its own operations, and all contestants must count the same.

namespace bench {

enum class Workload : std::uint8_t {
  tick,       ///< Every task awaits the next tick.
  timers,     ///< Every task sleeps for 1 to 600 ticks, drawn afresh each time.
  idle,       ///< All are asleep. An operation is a tick.
  spawn,      ///< Each step starts every task, which awaits a tick and ends.
  child,      ///< In each tick, every task awaits 16 tasks that return at once.
  deep,       ///< As tick, eight tasks deep.
  race,       ///< Of two tasks that sleep for 1 and 100 ticks.
  bare_race,  ///< Of two such delays.
  events,     ///< One waiter per key, and 64 logged events a tick.
  cancel,     ///< Each step cancels every sleeping task, in random order.
  crowd,      ///< 10% as tick, 60% as timers, 30% as events with one event per 1,000 tasks.
  growing,    ///< A crowd that starts empty, and gains a thousandth of its tasks in each step.
};

inline constexpr int children_per_tick = 16;
inline constexpr int idle_ticks_per_step = 100;

/// How many tasks do what.
struct Cast {
  Cast(Workload what, int size) : workload(what), tasks(size) {
    if (what == Workload::tick) ticking = size;
    if (what == Workload::timers) sleeping = size;
    if (what == Workload::events) waiting = size, events_per_tick = 64;
    if (what == Workload::crowd)
      ticking = size / 10, sleeping = size / 10 * 6, waiting = size / 10 * 3, events_per_tick = size / 1000;
  }

  Workload workload;
  int tasks;
  int ticking = 0;
  int sleeping = 0;
  int waiting = 0;
  int events_per_tick = 0;
};

/// Steps a task's own generator, and gives 1 to 600. Its products are exact in Lua's doubles too.
inline int draw_ticks(std::uint32_t& state) {
  state = (state * 69'069U) + 1;
  return 1 + static_cast<int>((std::uint64_t{state} * 600) >> 32U);
}

inline std::uint32_t seed_of(int task) { return static_cast<std::uint32_t>(task) * 1'664'525U; }

/// 0 to count - 1 in a fixed random order: of keys to emit, in a cycle, or of tasks to cancel.
[[nodiscard]] std::vector<int> shuffled(int count);

[[nodiscard]] std::unique_ptr<Contestant> on_tickweave(const Cast& cast);
[[nodiscard]] std::unique_ptr<Contestant> on_asio(const Cast& cast);
[[nodiscard]] std::unique_ptr<Contestant> on_luajit(const Cast& cast);
[[nodiscard]] std::unique_ptr<Contestant> on_bare_handles(const Cast& cast);

}  // namespace bench
