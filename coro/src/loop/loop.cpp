#include "signal_watch.hpp"
// clang-format off
#include <asio/executor_work_guard.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/thread_pool.hpp>
// clang-format on
#include <algorithm>
#include <atomic>
#include <tickweave/coro/loop/loop.hpp>
#include <tickweave/coro/loop/pacer.hpp>

namespace tickweave {
namespace {

using RealClock = std::chrono::steady_clock;

// Asio recycles handlers only inside run(), and the loop sets its alarm from outside.
struct Alarm {
  using allocator_type = detail::PoolAllocator<void>;

  static allocator_type get_allocator() { return {}; }
  void operator()(std::error_code /*code*/) const { *set = false; }

  bool* set;
};

}  // namespace

struct Loop::Context final : detail::Workers {
  Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() override {
    if (pool) pool->join();
  }

  void start(std::shared_ptr<detail::BackgroundWork> work) override {
    if (!pool) pool.emplace(std::max(2U, std::thread::hardware_concurrency()));
    asio::post(*pool, [this, work = std::move(work)]() mutable {
      if (!work->stop.stop_requested()) work->run();
      asio::post(io, [done = std::move(work)] {
        if (done->waiter != nullptr) done->waiter->wake();
      });
    });
  }

  void ask_to_stop(Stop why) {
    asked = why;
    asio::post(io, [] {});
  }

  /// Returns at `time`, or sooner if anything else completes.
  void sleep_until(RealClock::time_point time) {
    if (!std::exchange(alarm_set, true)) {
      alarm.expires_at(time);
      alarm.async_wait(Alarm{&alarm_set});
    }
    io.run_one();
  }

  std::atomic<Stop> asked = Stop::finished;  // finished: nobody has asked.
  bool alarm_set = false;
  asio::io_context io;
  asio::executor_work_guard<asio::io_context::executor_type> keep_running{io.get_executor()};
  asio::steady_timer alarm{io};
  std::optional<asio::thread_pool> pool;
};

Loop::Loop(const LoopOptions& options) : options_(options), context_(std::make_unique<Context>()) {
  if (options.max_catch_up < 1) throw Misuse{"LoopOptions::max_catch_up must be at least 1"};
  if (options.slice <= Duration{}) throw Misuse{"LoopOptions::slice must be longer than zero"};
}

Loop::~Loop() = default;

asio::io_context& Loop::io() { return context_->io; }

detail::Workers& Loop::workers() { return *context_; }

void Loop::quit() { context_->ask_to_stop(Stop::quit); }

Stop Loop::run_job(const Job& game, const std::function<void()>& spawn) {
  if (running_) throw Misuse{"Loop::run was called while the loop is running"};
  std::optional<detail::SignalWatch> signals;
  if (options_.handle_signals) signals.emplace([this] { context_->ask_to_stop(Stop::signal); });

  const auto end_run = [](Loop* loop) {
    loop->running_ = false;
    loop->context_->asked = Stop::finished;
  };
  const std::unique_ptr<Loop, decltype(end_run)> ended{this};
  running_ = true;
  ticks_left_ = options_.tick_limit.value_or(std::numeric_limits<std::int64_t>::max());
  spawn();
  end_frame();
  if (game.done()) return Stop::finished;
  if (ticks_left_ <= 0) return Stop::tick_limit;

  const Stop why = run_frames(game);
  const auto is_press = [](const InputEvent& event) {
    return event.kind == InputEvent::Kind::press || event.kind == InputEvent::Kind::text;
  };
  // Piped input arrives all at once, with its end right behind it.
  if (why == Stop::quit && std::ranges::any_of(events_, is_press)) {
    tick(game);
    end_frame();
  }
  return why;
}

Stop Loop::run_frames(const Job& game) {
  const bool paced = options_.pace == Pace::real_time;
  const RealClock::time_point origin = RealClock::now();
  const auto now = [origin] { return to_duration(RealClock::now() - origin); };
  detail::Pacer pacer{options_.rate, options_.max_catch_up};
  for (Duration rested{};;) {
    std::optional<Stop> stop = poll();
    const Duration began = now();
    if (stop) return *stop;
    if (paced && began < pacer.deadline()) {
      context_->sleep_until(origin + std::min(pacer.deadline(), later(began, options_.slice)));
      continue;
    }

    detail::Pacer::Frame frame{.ticks = 1};
    if (paced) {
      monitor_.wait.add(began - rested);
      monitor_.lateness.add(began - pacer.deadline());
      frame = pacer.take_due(began);
    }
    for (int done = 0; !stop && done < frame.ticks; ++done) {
      if (done > 0) stop = poll();
      if (!stop) stop = tick(game);
    }
    // Once the game has ended its things have left the stage, and the last picture is the one worth keeping.
    if (!game.done()) end_frame();
    rested = now();
    monitor_.work.add(rested - began);
    monitor_.dropped_ticks += frame.dropped;
    if (paced && rested > pacer.deadline()) ++monitor_.overruns;
    if (stop) return *stop;
  }
}

std::optional<Stop> Loop::poll() {
  // Bounded, so that handlers which keep posting others cannot hold up the frame.
  constexpr int max_handlers = 10'000;
  for (int ran = 0; ran < max_handlers && context_->io.poll_one() > 0;) ++ran;
  for (EventSource* const source : sources_) source->poll(events_);

  for (; events_checked_ < events_.size(); ++events_checked_) {
    const InputEvent& event = events_[events_checked_];
    if (event.kind == InputEvent::Kind::quit ||
        (event.kind == InputEvent::Kind::press && event.control == options_.quit_key)) {
      events_.resize(events_checked_);
      return Stop::quit;
    }
  }
  const Stop asked = context_->asked;
  return asked != Stop::finished ? std::optional{asked} : std::nullopt;
}

std::optional<Stop> Loop::tick(const Job& game) {
  if (!before_tick(events_)) return Stop::finished;
  for (const InputEvent& event : events_) input_.feed(event);
  events_.clear();
  events_checked_ = 0;
  ++monitor_.ticks;
  scheduler_.tick(options_.rate.step(scheduler_.ticks()));
  after_tick(game.done());
  if (game.done()) return Stop::finished;
  return --ticks_left_ == 0 ? std::optional{Stop::tick_limit} : std::nullopt;
}

}  // namespace tickweave
