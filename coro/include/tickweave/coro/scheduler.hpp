#pragma once

#include <tickweave/coro/clock.hpp>

namespace tickweave {

/// Resumes tasks, on the thread that calls tick(). Destroying it cancels the tasks that are left.
class Scheduler {
public:
  Scheduler();
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler();

  /// Runs `task` on the game clock, up to its first wait, and rethrows if it throws before that.
  template <Awaitable A>
  Job spawn(A task) {
    return game_clock_.spawn(std::move(task));
  }

  /// Moves time on and runs the phases: input, due timers, next-tick waits, log entries, conditions, late, tick end.
  /// If tasks throw, the tick still completes, and the first exception is then rethrown.
  /// Throws Misuse if `elapsed` is negative, or when called from inside a task.
  void tick(AnyDuration elapsed);

  /// The same for tick `number`, counted from zero, of a fixed rate. Prefer it to `tick(rate.step(number))`: only then
  /// does a game that is loaded take the very steps that the saved one would have.
  void tick(TickRate rate, std::int64_t number);

  /// Cancels every task, as the destructor does. From then on, spawning drops the task.
  void close() noexcept { runtime_->close(); }

  /// True outside a tick and in its last phase, when no event or timer is half delivered.
  [[nodiscard]] bool between_ticks() const { return runtime_->between_ticks(); }

  /// Whether a task is running, and so is the caller of this.
  [[nodiscard]] bool in_task() const { return runtime_->active.job != detail::no_job; }

  /// Pauses and scales. Tasks use it unless told otherwise.
  [[nodiscard]] const Clock& game_clock() const { return game_clock_; }

  /// Always runs at the speed of tick().
  [[nodiscard]] const Clock& ui_clock() const { return ui_clock_; }

  /// Game time.
  [[nodiscard]] Duration now() const { return game_clock_.now(); }

  /// How many ticks have begun.
  [[nodiscard]] std::int64_t ticks() const { return runtime_->ticks; }

  /// How many Pause tokens there are, of all its clocks.
  [[nodiscard]] int pauses() const { return runtime_->pauses; }

  /// How many spawned tasks are alive.
  [[nodiscard]] std::size_t job_count() const { return runtime_->job_count(); }

  /// The live tasks as a tree. It can be called at any time, also from a task.
  [[nodiscard]] std::vector<TaskInfo> tasks() const { return runtime_->inspect(); }

  [[nodiscard]] Profiler& profiler() { return runtime_->profiler; }

  /// Replaces what is told of each uncaught exception before spawn() or tick() rethrows. The default writes
  /// TaskFailure::text() to stderr. So does a handler that throws.
  void on_failure(std::function<void(const TaskFailure&)> handler) { runtime_->on_failure = std::move(handler); }

  /// Sets what is told of each wait for the outside world as it starts, with its task's clock. If the handler throws,
  /// the wait does not start and the co_await throws.
  void on_outside_wait(std::function<void(const Clock&)> handler) { runtime_->on_outside_wait = std::move(handler); }

private:
  detail::Ref<detail::Runtime> runtime_;
  Clock ui_clock_;
  Clock game_clock_;
};

}  // namespace tickweave
