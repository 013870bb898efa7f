#pragma once

#include <memory>
#include <optional>
#include <tickweave/coro/input.hpp>
#include <tickweave/coro/loop/background.hpp>
#include <tickweave/coro/loop/rate_monitor.hpp>
#include <tickweave/coro/scheduler.hpp>
#include <vector>

namespace tickweave {

enum class Pace : std::uint8_t {
  real_time,
  virtual_time,  ///< Ticks follow each other as fast as the CPU allows.
};

struct LoopOptions {
  TickRate rate{};
  Pace pace = Pace::real_time;
  std::optional<Control> quit_key{};              ///< Checked at each poll, not just in ticks.
  std::optional<std::int64_t> tick_limit{};       ///< For each call of run().
  int max_catch_up = 5;                           ///< Ticks per frame. Any more that are due are dropped.
  Duration slice = std::chrono::milliseconds{4};  ///< The longest sleep between polls.
  bool handle_signals = true;  ///< During run(), SIGINT or SIGTERM quits, and a second one ends the process.
};

/// Why run() returned.
enum class Stop : std::uint8_t { finished, quit, signal, tick_limit };

/// The Asio completion token that Loop::use_task() gives. Using it needs <tickweave/coro/loop/asio.hpp>.
struct UseTask {
  UseTask(asio::io_context& io, std::shared_ptr<void> owner) : context(&io), keep(std::move(owner)) {}

  asio::io_context* context;
  std::shared_ptr<void> keep;
};

/// Ticks a scheduler at a fixed rate, feeds it input, and sleeps in between.
class Loop {
public:
  /// Throws Misuse if max_catch_up or slice is not positive.
  explicit Loop(const LoopOptions& options = {});
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;

  /// Cancels the tasks that are left, then waits for background work that has already begun.
  virtual ~Loop();

  /// Spawns `game` and ticks until it ends or something quits. Either way `game` is destroyed before this returns, or
  /// passes on a task's exception. Presses that came before a quit still get one tick. It can be called again.
  template <Awaitable A>
  Stop run(A game) {
    Job job;
    return run_job(job, [&] { scheduler_.game_clock().spawn_into(job, std::move(game)); });
  }

  /// Makes run() return after the current tick. It may be called from any thread.
  void quit();

  /// `source` is polled from now on, and must outlive every run().
  void add_source(EventSource& source) { sources_.push_back(&source); }

  /// Adds an event as if a source had reported it, as a bot does. It arrives in the next tick.
  void inject(const InputEvent& event) { events_.push_back(event); }

  [[nodiscard]] Scheduler& scheduler() { return scheduler_; }
  [[nodiscard]] Input& input() { return input_; }
  [[nodiscard]] const RateMonitor& monitor() const { return monitor_; }
  [[nodiscard]] const LoopOptions& options() const { return options_; }

  /// For making sockets and other I/O objects. The loop runs it; do not run or stop it yourself.
  [[nodiscard]] asio::io_context& io();

  /// Makes an Asio operation awaitable. `keep`, if given, is held until Asio has let go of the operation.
  [[nodiscard]] UseTask use_task(std::shared_ptr<void> keep = nullptr) { return {io(), std::move(keep)}; }

  /// Runs `work(args...)` on a thread pool, and gives a Result of what it returns or throws in a later tick. The work
  /// can outlive the task, so it must own what it uses. If the task is cancelled, work that has not begun never does,
  /// and work that takes a std::stop_token first is asked to stop.
  template <class Work, class... Args>
  auto background(Work&& work, Args&&... args) {
    using Call = detail::BackgroundCall<detail::Stored<Work>, detail::Stored<Args>...>;
    return make_wait<detail::BackgroundWait<Call>>(
        &workers(), Call{detail::store(std::forward<Work>(work)), detail::store(std::forward<Args>(args))...});
  }

protected:
  /// Called before each tick with its events, which it may change. False ends the run instead, as finished.
  virtual bool before_tick(std::vector<InputEvent>& /*events*/) { return true; }
  virtual void after_tick(bool /*game_ended*/) {}

  /// Called after the ticks of each frame, and once before the first.
  virtual void end_frame() {}

  void set_rate(TickRate rate) { options_.rate = rate; }

private:
  struct Context;

  Stop run_job(const Job& game, const std::function<void()>& spawn);
  Stop run_frames(const Job& game);
  std::optional<Stop> poll();
  std::optional<Stop> tick(const Job& game);
  detail::Workers& workers();

  LoopOptions options_;
  std::unique_ptr<Context> context_;
  RateMonitor monitor_;
  std::vector<EventSource*> sources_;
  std::vector<InputEvent> events_;
  std::size_t events_checked_ = 0;
  std::int64_t ticks_left_ = 0;
  bool running_ = false;
  Scheduler scheduler_;
  Input input_{scheduler_};
};

}  // namespace tickweave
