#pragma once

#include <tickweave/coro/handle.hpp>
#include <tickweave/coro/scheduler.hpp>
#include <vector>

namespace tickweave {

/// Owns any number of tasks, and cancels them, newest first, when it is cleared or destroyed.
/// As a member, declare it last, so that its tasks end before the members that they use.
class Scope {
public:
  /// Its tasks run on the game clock.
  explicit Scope(const Scheduler& scheduler) : clock_(scheduler.game_clock()) {}
  explicit Scope(Clock clock) : clock_(std::move(clock)) {}

  /// The tasks move with it, and `other` can be used again.
  Scope(Scope&& other) noexcept
      : clock_(other.clock_), jobs_(std::move(other.jobs_)) {}  // NOLINT(*-move-constructor-init)
  Scope& operator=(Scope&& other) noexcept;
  ~Scope();

  /// Runs `task` up to its first wait, and rethrows if it throws before that. The task may clear or destroy the scope.
  template <Awaitable A>
  void spawn(A task) {
    while (!jobs_.empty() && jobs_.back().done()) jobs_.pop_back();
    if (jobs_.size() == jobs_.capacity()) make_room();
    clock_.spawn_into(jobs_.emplace_back(), std::move(task));
  }

  /// As spawn(), with a handle through which others can await the task.
  template <Awaitable A>
  Handle<ResultOf<A>> start(A task) {
    Watched<ResultOf<A>> watched = watch(std::move(task));
    spawn(std::move(watched.task));
    return watched.handle;
  }

  void clear() noexcept;

  /// Counts the live tasks.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool empty() const { return size() == 0; }

  [[nodiscard]] const Clock& clock() const { return clock_; }

private:
  void make_room();

  Clock clock_;
  std::vector<Job> jobs_;
  bool* destroyed_ = nullptr;  // Set while clear() runs, which a task's destructor can outlast.
};

}  // namespace tickweave
