#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <source_location>
#include <string>
#include <tickweave/core/result.hpp>
#include <tickweave/core/time.hpp>
#include <tickweave/coro/detail/ring.hpp>
#include <vector>

namespace tickweave {

namespace detail {
[[nodiscard]] std::string message_of(const std::exception_ptr& error);

/// The exception that is being handled, as an Error.
[[nodiscard]] Error current_error();
}  // namespace detail

/// A coroutine, and a line in it.
struct TaskSite {
  TaskSite() = default;
  explicit TaskSite(std::source_location where);

  /// Such as `guard (guard.cpp:12)`.
  [[nodiscard]] std::string text() const;

  std::string name;
  std::string file;
  std::uint32_t line = 0;
};

/// One row of Scheduler::tasks(). A row's children follow it, one deeper.
struct TaskInfo {
  std::size_t depth = 0;
  TaskSite site;          ///< The line is that of its latest co_await.
  std::string waits_for;  ///< `running` for a task that is on the stack.
  Duration waited{};      ///< Unpaused, unscaled time since the wait began, to the millisecond.
  bool paused = false;
};

/// The rows as an indented tree, one line each.
[[nodiscard]] std::string to_text(const std::vector<TaskInfo>& tasks);

/// An exception that no task caught.
struct TaskFailure {
  /// Such as `task patrol (guard.cpp:30) failed in bark (guard.cpp:12): no voice`.
  [[nodiscard]] std::string text() const;

  TaskSite task;     ///< The spawned task.
  TaskSite thrower;  ///< The innermost task that it came out of.
  std::exception_ptr error;
};

/// Times each run of a task, from its resumption to its next wait. Off until start() is called.
class Profiler {
public:
  /// The newest spans are kept, up to this many.
  static constexpr std::size_t max_spans = 1'000'000;

  struct Options {
    Duration budget = std::chrono::microseconds{16'667};                          ///< A longer run is an overrun.
    std::function<void(const TaskSite& resumed_at, Duration took)> on_overrun{};  ///< By default, a line on stderr.
    std::function<Duration()> now{};                                              ///< By default, the steady clock.
  };

  struct Total {
    TaskSite site;
    std::size_t runs = 0;
    Duration time{};
    Duration longest{};
  };

  /// Times its own lifetime, if the profiler is on.
  class Timing {
  public:
    Timing(Profiler& profiler, std::source_location site)
        : profiler_(profiler.enabled_ ? &profiler : nullptr), site_(site) {
      if (profiler_ != nullptr) [[unlikely]]
        began_ = profiler_->options_.now();
    }
    Timing(const Timing&) = delete;
    Timing& operator=(const Timing&) = delete;
    ~Timing() {
      if (profiler_ != nullptr) [[unlikely]]
        profiler_->add(site_, began_);
    }

  private:
    Profiler* profiler_;
    std::source_location site_;
    Duration began_{};
  };

  /// Forgets earlier spans.
  void start(Options options);
  void start();
  void stop() { enabled_ = false; }
  [[nodiscard]] bool enabled() const { return enabled_; }

  /// By the line at which tasks resumed, costliest first.
  [[nodiscard]] std::vector<Total> totals() const;

  /// The spans as Chrome trace JSON, which Perfetto opens.
  [[nodiscard]] std::string trace() const;

private:
  struct Span {
    std::source_location site;
    Duration began;
    Duration took;
  };

  void add(std::source_location site, Duration began) noexcept;

  bool enabled_ = false;
  Options options_;
  detail::Ring<Span> spans_;
};

}  // namespace tickweave
