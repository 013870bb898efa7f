#pragma once

#include <tickweave/coro/handle.hpp>
#include <tickweave/coro/scheduler.hpp>
#include <vector>

namespace tickweave {

class Scope;

namespace detail {

/// A Job whose scope is told when its task ends.
struct ScopedJob : Job {
  explicit ScopedJob(Scope& owner) : scope(&owner) {}
  Scope* scope;
};

/// The tasks that have an interest in a scope: those that wait for it to be empty, and the one that opened it.
class ScopeTies final : public Supervisor {
public:
  explicit ScopeTies(Scope& tied) : scope(&tied) {}

  bool pass_up(Runtime& runtime, const std::exception_ptr& error) noexcept override;
  void end_failing() noexcept override;

  Scope* scope;  // Null once it is gone.
  WaitQueue joiners;
  Frame* parent = nullptr;  // The task that opened it, if one did.
  JobId parent_job = no_job;
  bool failing = false;  // An exception is on its way to a joiner, so none is woken yet.
};

class JoinWait final : public Wait {
public:
  explicit JoinWait(Ref<ScopeTies> ties) : ties_(std::move(ties)) {}
  bool start();
  void result() {}
  [[nodiscard]] JobId job() const { return frame().job; }
  [[nodiscard]] std::string describe() const override;

private:
  Ref<ScopeTies> ties_;
};

class ScopeOpening;

}  // namespace detail

/// Owns any number of tasks, and cancels them, newest first, when it is cleared or destroyed.
/// As a member, declare it last, so that its tasks end before the members that they use.
/// It cannot be moved. Inside a task, prefer open_scope().
class Scope {
public:
  /// Its tasks run on the game clock.
  explicit Scope(const Scheduler& scheduler) : clock_(scheduler.game_clock()) {}
  explicit Scope(Clock clock) : clock_(std::move(clock)) {}

  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  // These two exist only to say why they cannot be used.
  template <bool Movable = false>
  Scope(Scope&& other) noexcept : clock_(other.clock_) {  // NOLINT(*-move-constructor-init)
    refuse_move<Movable>();
  }
  template <bool Movable = false>
  Scope& operator=(Scope&& /*other*/) noexcept {
    refuse_move<Movable>();
    return *this;
  }

  ~Scope();

  /// Runs `task` up to its first wait, and rethrows if it throws before that. The task may clear or destroy the scope.
  template <class T>
  void spawn(Task<T> task) {
    if (live_ == 0) forget_ended();
    if (jobs_.size() == jobs_.capacity()) make_room();
    detail::Frame& root = std::move(task).release();
    root.mark_scoped();
    ++live_;
    clock_.state().runtime->launch(root, clock_.state(), jobs_.emplace_back(*this));
  }

  template <Awaitable A>
  void spawn(A wait) {
    spawn(as_task(std::move(wait)));
  }

  /// As spawn(), with a handle through which others can await the task.
  template <Awaitable A>
  Handle<ResultOf<A>> start(A task) {
    Watched<ResultOf<A>> watched = watch(std::move(task));
    spawn(std::move(watched.task));
    return watched.handle;
  }

  /// Waits until the scope is empty or destroyed, at once if it is empty now.
  auto join() { return make_wait<detail::JoinWait>(detail::Ref{ties()}); }

  void clear() noexcept;

  /// Counts the live tasks.
  [[nodiscard]] std::size_t size() const { return live_; }
  [[nodiscard]] bool empty() const { return live_ == 0; }

  [[nodiscard]] const Clock& clock() const { return clock_; }

private:
  friend detail::Runtime;
  friend detail::ScopeOpening;

  Scope(Clock clock, detail::Frame& parent);

  template <bool Movable>
  static void refuse_move() {
    static_assert(Movable,
                  "A tw::Scope cannot be moved, since its tasks refer to the object around it. Keep such objects in a "
                  "std::list, or in a std::vector of std::unique_ptr.");
  }

  void count_ended() noexcept {
    if (--live_ == 0 && ties_ && !ties_->failing) ties_->joiners.wake_all();
  }

  /// Sets `supervisor` to whoever takes the exception of one of its tasks, if anyone does.
  void begin_failing(detail::Ref<detail::Supervisor>& supervisor) noexcept;

  detail::ScopeTies& ties();
  void forget_ended() noexcept;
  void make_room();

  Clock clock_;
  std::vector<detail::ScopedJob> jobs_;  // Oldest first. Those that are done stay until room is needed.
  std::size_t live_ = 0;
  detail::Ref<detail::ScopeTies> ties_;  // Made when it is first needed.
  bool* destroyed_ = nullptr;            // Set while clear() runs, which a task's destructor can outlast.
};

namespace detail {

class ScopeOpening final : public Wait {
public:
  static bool start() { return true; }
  Scope result();
  [[nodiscard]] std::string describe() const override { return "a scope"; }
};

}  // namespace detail

/// Gives a Scope that belongs to the awaiting task, without suspending. Its tasks run on that task's clock.
///
/// If one of them throws, the others are cancelled. The exception then comes out of `co_await scope.join()` if that
/// task awaits it. Otherwise the task that opened the scope is cancelled, and the exception goes to whoever awaits it.
inline auto open_scope() { return make_wait<detail::ScopeOpening>(); }

}  // namespace tickweave
