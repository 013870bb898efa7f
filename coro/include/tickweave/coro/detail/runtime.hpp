#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <tickweave/core/result.hpp>
#include <tickweave/coro/detail/clock_list.hpp>
#include <tickweave/coro/detail/frame.hpp>
#include <tickweave/coro/diagnostics.hpp>
#include <tickweave/coro/job.hpp>
#include <vector>

namespace tickweave {
class Clock;
}

namespace tickweave::detail {

/// How often, within one tick, what a wake-up causes may itself cause wake-ups.
inline constexpr int max_generations = 1000;

/// Something that the scheduler asks for events in each tick.
class Source : public Counted {
public:
  /// In the order of a tick. The first two come before its timers, and the last after its next-tick waits.
  enum class Phase : std::uint8_t { arrivals, input, events };

  /// Delivers what was pending when called, and says whether there was anything.
  virtual bool deliver() = 0;

  /// Called once per tick, after delivery.
  virtual void tidy() {}

  bool closed = false;
};

/// A wait that is offered things in turn while it stays in its queue. `order` tells which of two began first.
class OrderedWait : public Wait {
public:
  std::uint64_t order = 0;
};

/// A wait that is polled once per tick.
class Condition : public OrderedWait {
public:
  virtual bool holds() = 0;

protected:
  void poll_from_now();
};

/// A wait that does some work in each tick, without resuming its task, and keeps its place in the queue.
class Recurring : public OrderedWait {
public:
  /// `step` is that of its clock. True if the wait is complete.
  virtual bool recur(Duration step) = 0;

  // A tick prefetches by these.
  Duration left = Duration::max();  // Until it is complete.
  void* subject = nullptr;          // What it works on.

  JobId job = no_job;  // That of its task, so that a tick need not read the frame.

protected:
  /// Joins `each_tick` or `each_late`. It is first called when next_tick() or late() would resume.
  void recur_in(WaitQueue ClockState::* phase);
};

/// Takes the exceptions of a scope's tasks, which would otherwise come out of the tick.
class Supervisor : public Counted {
public:
  /// Called once the task that failed is gone. False if there is nobody to give `error` to.
  virtual bool pass_up(Runtime& runtime, const std::exception_ptr& error) noexcept = 0;

  /// Called instead if the task failed before its first wait, and the exception goes to its spawner.
  virtual void end_failing() noexcept = 0;
};

/// See Leftover.
struct LeftoverTime {
  JobId job = no_job;
  const ClockState* clock = nullptr;
  std::int64_t tick = 0;
  Duration at{};
  Duration amount{};
  bool taken = false;
};

/// The state behind a Scheduler. Clocks, sources and ticks under way keep it alive, so nothing dangles when the
/// Scheduler goes first.
class Runtime final : public Counted {
public:
  /// The one task tree that is running.
  struct Activation {
    Wait* step = nullptr;   // A TaskLink whose child should run next, or a wait whose parent should hear of it.
    bool troubled = false;  // It is doomed, or its root threw.
    JobId job = no_job;
    Frame* doomed = nullptr;       // Its root, if that was cancelled while running.
    Group* starting = nullptr;     // The innermost group with branches still to start.
    std::exception_ptr error{};    // On its way up the tree.
    Ref<Supervisor> supervisor{};  // Who takes that, once it has left the root.
  };

  Runtime();
  ~Runtime() override;

  /// Cancels every task. From then on, spawning drops the task.
  void close() noexcept;

  [[nodiscard]] bool closed() const { return closed_; }

  /// `rate` is given if ticks are of a fixed rate.
  void tick(Duration elapsed, std::optional<TickRate> rate);

  /// Runs `root` to its first wait, owned by `owner`, which is not used again if the task destroys it.
  void launch(Frame& root, ClockState& clock, Job& owner);
  void cancel(Frame& root) noexcept;
  void set_owner(const Frame& root, Job& owner) noexcept { jobs_.set_owner(root.job, &owner); }

  /// Resumes whatever awaits `wait`, which has left its queue. Only a tick's phases call this.
  void resume(Wait& wait) noexcept {
    if (wait.grouped_ || profiler.enabled()) [[unlikely]] {
      resume_slowly(wait);
      return;
    }
    Frame& frame = Frame::of(wait);
    frame.end_wait();
    run(frame);
    active.job = no_job;
  }

  /// Runs `test` as part of the task of `wait`, and resumes that task if it returns true or throws.
  template <class Test>
  void offer(Wait& wait, Test test) noexcept {
    const Profiler::Timing timing{profiler, wait.frame().site};
    offer_as(wait.frame().job, wait, test);
    active.job = no_job;
  }

  /// Resumes the waits that were woken, and those that they wake.
  void run_woken() noexcept {
    if (!woken_.empty()) run_woken_slowly();
  }

  void add_woken(Wait& wait) { woken_.push(wait); }
  void add_source(Source& source, Source::Phase phase);
  [[nodiscard]] Ref<ClockState> add_clock(ClockState* parent, const ClockOptions& options);

  /// For a clock that is new, or has just woken.
  void add_awake(ClockState& clock) {
    if (!closed_) clocks.add(clock, in_tick_ && clock.running);
  }

  /// Called by a coroutine as it ends.
  void finish(Frame& frame) noexcept {
    if (TaskLink* const awaiter = frame.awaiter) {
      awaiter->child = nullptr;
      active.step = awaiter;
    } else {
      finish_root(frame);
    }
  }

  // These three are called from a catch block.
  void fail(Frame& frame) noexcept;
  void fail(Wait& wait) noexcept;
  void fail_listener(std::string_view event_name) noexcept;

  // For a Supervisor. The first makes the co_await of `wait` throw. The second cancels the suspended `task`, and
  // whoever awaits it gets the exception; it gives false if that frame is no longer in the tree of `job`.
  void throw_at(Wait& wait, const std::exception_ptr& error) noexcept;
  bool throw_from(Frame* task, JobId job, const std::exception_ptr& error) noexcept;

  /// Makes the current exception come out of this tick, or the next, instead of here.
  void postpone_error() noexcept {
    if (!first_error_) first_error_ = std::current_exception();
  }

  static void rethrow_if_failed(Wait& wait) {
    if (wait.failed_) [[unlikely]]
      wait.frame().runtime().rethrow();
  }

  void begin_starting(Group& group) { group.outer_ = std::exchange(active.starting, &group); }
  void end_starting(const Group& group) {
    if (active.starting == &group) active.starting = group.outer_;
  }

  [[nodiscard]] std::vector<TaskInfo> inspect() const;
  [[nodiscard]] std::size_t job_count() const { return jobs_.size(); }

  /// True outside a tick and in its last phase, when no event or timer is half delivered.
  [[nodiscard]] bool between_ticks() const { return !in_tick_; }

  Activation active;
  int inline_depth = 0;  // Child tasks that run on top of their parent's stack.
  Profiler profiler;
  std::uint64_t next_order = 0;
  std::int64_t ticks = 0;
  int pauses = 0;           // Of all its clocks.
  std::uint32_t stamp = 0;  // UI time in milliseconds, wrapping. Waits note it as they begin.
  LeftoverTime leftover;
  ClockList clocks;
  PhaseQueue tick_end;
  Ref<ClockState> ui_clock;
  Ref<ClockState> game_clock;
  std::function<void(const TaskFailure&)> on_failure;
  std::function<void(const Clock&)> on_outside_wait;

private:
  /// A task tree that is in the middle of spawning another.
  struct Spawner {
    Frame* doomed;
    Spawner* outer;
    JobId job;
  };

  void run(Frame& frame) noexcept {
    active.job = frame.job;
    frame.resume();
    if (active.step != nullptr || active.troubled) [[unlikely]]
      settle();
  }

  template <class Test>
  void offer_as(JobId job, Wait& wait, Test test) noexcept {
    active.job = job;
    try {
      if (test()) active.step = &wait;
    } catch (...) {
      fail(wait);
      active.step = &wait;
    }
    if (active.step != nullptr) WaitQueue::remove(wait);
    if (active.step != nullptr || active.troubled) settle();
  }

  void run_or_resume(Link& link) noexcept {
    if (link.role_ == Link::Role::frame) [[likely]] {
      run(static_cast<Frame&>(link));
    } else {
      resume(static_cast<Wait&>(link));
    }
  }

  template <class Drain>
  void resume_each(Drain drain) noexcept;
  Frame* run_root(Frame& root, ClockState& clock, Job& owner);
  void launch_slowly(Frame& root, ClockState& clock, Job& owner);
  void end_launch(Frame* doomed, const Activation& ended);
  void doom(Frame& root) noexcept;
  void resume_slowly(Link& link) noexcept;
  void run_woken_slowly() noexcept;
  void run_steps() noexcept;
  void complete(Wait& done) noexcept;
  void settle() noexcept;
  void finish_root(Frame& root) noexcept;
  void tell_owner(const Frame& root, Job& owner, bool failed) noexcept;
  [[nodiscard]] bool is_suspended_in(JobId job, const Frame* task) const;
  void destroy_tree(Frame& root) noexcept;
  void note_origin(const Frame& frame) noexcept;
  void report_failure(const std::exception_ptr& error) noexcept;
  void report_failure(const TaskFailure& failure) const noexcept;
  [[noreturn]] void rethrow();

  void run_phases(Duration elapsed, std::optional<TickRate> rate) noexcept;
  void trim_after_burst();
  void run_time(const std::vector<ClockState*>& taking_part, std::uint64_t newer) noexcept;
  void run_late(const std::vector<ClockState*>& taking_part) noexcept;
  void run_recurring(WaitQueue& queue, Duration step, std::uint64_t newer) noexcept;
  void run_conditions(const std::vector<ClockState*>& taking_part) noexcept;
  void run_due(PhaseQueue& queue) noexcept;
  void run_sources(Source::Phase phase) noexcept;
  void fast_forward(ClockState& skipped) noexcept;
  void drop_parts() noexcept;

  JobTable jobs_;
  int quiet_ticks_ = 0;                              // In a row, with far fewer tasks than there once were.
  std::array<std::vector<Ref<Source>>, 3> sources_;  // By phase.
  PhaseQueue woken_;
  bool woken_overflowed_ = false;
  Spawner* spawner_ = nullptr;  // The innermost.
  int busy_ = 0;                // Ticks and cancellations on the stack.
  bool in_tick_ = false;
  bool ticking_ = false;
  bool closed_ = false;
  std::exception_ptr first_error_;  // Of this tick.
  std::exception_ptr traced_error_;
  std::source_location thrower_;  // Where traced_error_ first left a task.
  std::source_location failed_root_;
};

inline void Condition::poll_from_now() {
  ClockState& state = clock();
  state.wake();
  order = state.runtime->next_order++;
  state.conditions.push(*this);
}

inline void Recurring::recur_in(WaitQueue ClockState::* phase) {
  ClockState& state = clock();
  state.wake();
  job = frame().job;
  order = state.runtime->next_order++;
  (state.*phase).push_link(*this);
}

inline bool TaskLink::run_under(Frame& parent) {
  // Deeper children go through the runtime's loop, which keeps the stack bounded in every build.
  constexpr int max_inline_depth = 12;
  Runtime& runtime = parent.runtime();
  child->awaiter = this;
  child->clock = parent.clock;
  child->job = parent.job;
  const int depth = runtime.inline_depth;
  if (depth >= max_inline_depth || runtime.active.troubled) [[unlikely]] {
    runtime.active.step = this;
    return false;
  }
  runtime.inline_depth = depth + 1;
  child->resume();
  runtime.inline_depth = depth;
  if (child != nullptr || runtime.active.troubled) return false;
  runtime.active.step = nullptr;
  return true;
}

}  // namespace tickweave::detail
