#pragma once

#include <memory>
#include <optional>
#include <tickweave/core/detail/hooks.hpp>
#include <tickweave/core/error_categories.hpp>
#include <tickweave/coro/loop/background.hpp>
#include <tickweave/coro/loop/rate_monitor.hpp>
#include <tickweave/coro/stepper.hpp>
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

/// Why a run ended.
enum class Stop : std::uint8_t { finished, quit, signal, tick_limit };

namespace detail {

class Reactor;

void add_asio_categories(ErrorCategories& categories);

/// When the tasks of a loop's Asio operations get their turns.
struct AsioTurns {
  int immediate = 0;  // Operations that completed as they started, in this tick.
  WaitQueue ready;    // Reads whose data came in mid-tick. They go on at the start of the next.
};

}  // namespace detail

/// The Asio completion token that Loop::use_task() gives. Using it needs <tickweave/coro/loop/asio.hpp>.
struct UseTask {
  UseTask(asio::io_context& io, detail::AsioTurns& order, std::shared_ptr<void> owner)
      : context(&io), turns(&order), keep(std::move(owner)) {}

  asio::io_context* context;
  detail::AsioTurns* turns;
  std::shared_ptr<void> keep;
};

/// Keeps a function being called in each frame for as long as it lives.
using FrameHook = std::shared_ptr<const void>;

/// Steps a scheduler at a fixed rate of real time, and feeds it input.
class Loop {
public:
  /// Throws Misuse if max_catch_up or slice is not positive.
  explicit Loop(const LoopOptions& options = {}) : Loop(options, std::make_unique<Stepper>(options.rate)) {}

  /// Drives `stepper`, at that one's rate.
  Loop(const LoopOptions& options, std::unique_ptr<Stepper> stepper);
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;

  /// Cancels the tasks that are left, then waits for background work that has already begun.
  virtual ~Loop();

  /// Spawns `game`, and calls frame() and sleeps until it ends or something quits. Either way `game` is destroyed
  /// before this returns, or passes on a task's exception. Presses that came before a quit still get one tick. It can
  /// be called again.
  template <Awaitable A>
  Stop run(A game) {
    return run_task(main_task(std::move(game)));
  }

  /// Begins a run whose frames are yours to call, as from a browser's or an editor's own loop. Signals are then yours
  /// to handle too. Throws Misuse if a run is under way.
  template <Awaitable A>
  void begin_run(A game) {
    start_task(main_task(std::move(game)));
  }

  /// Polls for input, runs the ticks that are due, and ends the frame if there were any. It never sleeps. On virtual
  /// time one tick is always due. When it gives a Stop the run has ended, and its task is destroyed.
  /// Throws Misuse if no run is under way, or inside a frame.
  std::optional<Stop> frame();

  /// How long frame() will have no tick to run.
  [[nodiscard]] Duration time_to_next_tick() const;

  /// Ends the run, if one is under way, and destroys its task. Inside a frame it throws Misuse: call quit() there.
  void end_run();

  /// Calls `hook` after the ticks of each frame and before its drawing, and once before the first tick. It is outside
  /// any tick and is not recorded, so it may look at the game and must not change it, other than through inject().
  [[nodiscard]] FrameHook on_frame(std::function<void()> hook) { return hooks_.add(std::move(hook)); }

  /// For a debugger. While it is paused, frames go on without ticks, and input waits for the next tick. The game cannot
  /// tell, so to pause play itself use Clock::pause().
  void set_paused(bool paused) { paused_ = paused; }
  [[nodiscard]] bool paused() const { return paused_; }

  /// Lets the next paused frame have one tick.
  void step_once() { may_step_ = true; }

  /// Ends the run after the current tick. It may be called from any thread.
  void quit();

  /// `source` is polled from now on, for as long as it lives.
  void add_source(EventSource& source) { sources_.push_back(source.handle()); }

  /// Adds an event as if a source had reported it, as a bot does. It arrives in the next tick.
  void inject(const InputEvent& event) { events_.push_back(event); }

  [[nodiscard]] Scheduler& scheduler() { return stepper_->scheduler(); }
  [[nodiscard]] Input& input() { return stepper_->input(); }
  [[nodiscard]] const RateMonitor& monitor() const { return monitor_; }

  /// With the present rate, which a replay may have changed.
  [[nodiscard]] LoopOptions options() const;

  /// For making sockets and other I/O objects. The loop runs it. Its run() would never return.
  [[nodiscard]] asio::io_context& io();

  /// Makes an Asio operation awaitable. `keep`, if given, is held until Asio has let go of the operation.
  [[nodiscard]] UseTask use_task(std::shared_ptr<void> keep = nullptr) { return {io(), turns_, std::move(keep)}; }

  /// Runs `work(args...)` on a thread pool, and gives a Result of what it returns or throws in a later tick. The work
  /// can outlive the task, so it must own what it uses. If the task is cancelled, work that has not begun never does,
  /// and work that takes a std::stop_token first is asked to stop.
  template <class Work, class... Args>
  auto background(Work&& work, Args&&... args) {
    static_assert(
        !(detail::views_temporaries<std::decay_t<Args>> || ...),
        "Background work can outlive its task, and so what a view refers to. Pass a std::string or a std::vector.");
    using Call = detail::BackgroundCall<std::decay_t<Work>, std::decay_t<Args>...>;
    return make_wait<detail::BackgroundWait<Call>>(&workers(),
                                                   Call{std::forward<Work>(work), std::forward<Args>(args)...});
  }

protected:
  /// Called after the hooks of each frame. In the frame in which the game ended there are no hooks, and its things have
  /// left the stage.
  virtual void end_frame(bool /*game_ended*/) {}

  [[nodiscard]] Stepper& stepper() const { return *stepper_; }

private:
  struct Run;

  static Task<> main_task(Task<> game) { return game; }

  template <Awaitable A>
  static Task<> main_task(A game) {
    co_await std::move(game);
  }

  Stop run_task(Task<> game);
  void start_task(Task<> game);
  std::optional<Stop> run_due_ticks();
  std::optional<Stop> poll();
  std::optional<Stop> tick();
  [[nodiscard]] std::optional<Stop> own_end() const;
  void finish_frame();
  detail::Workers& workers();

  LoopOptions options_;
  std::unique_ptr<detail::Reactor> reactor_;
  detail::AsioTurns turns_;
  RateMonitor monitor_;
  std::vector<std::weak_ptr<EventSource>> sources_;
  detail::Hooks<void()> hooks_;
  std::vector<InputEvent> events_;    // For the next tick.
  std::vector<InputEvent> stepping_;  // Those of the tick under way, in which more may be injected.
  std::size_t events_checked_ = 0;    // So many of events_ are known not to quit.
  std::unique_ptr<Run> run_;
  bool in_frame_ = false;
  bool paused_ = false;
  bool may_step_ = false;
  std::unique_ptr<Stepper> stepper_;  // Last, so that its tasks end before the I/O that they await.
};

}  // namespace tickweave
