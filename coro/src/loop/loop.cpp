#include <algorithm>
#include <tickweave/core/finally.hpp>
#include <tickweave/coro/loop/loop.hpp>
#include <tickweave/coro/loop/pacer.hpp>

#include "reactor.hpp"
#include "signal_watch.hpp"

namespace tickweave {
namespace {

using RealClock = std::chrono::steady_clock;

bool is_press(const InputEvent& event) {
  return event.kind == InputEvent::Kind::press || event.kind == InputEvent::Kind::text;
}

}  // namespace

/// What lasts from begin_run() to end_run(). Its times are measured from `origin`.
struct Loop::Run {
  explicit Run(const LoopOptions& options)
      : paced(options.pace == Pace::real_time),
        pacer(options.rate, options.max_catch_up),
        ticks_left(options.tick_limit.value_or(std::numeric_limits<std::int64_t>::max())) {}

  [[nodiscard]] Duration now() const { return to_duration(RealClock::now() - origin); }

  bool paced;
  detail::Pacer pacer;
  std::int64_t ticks_left;
  RealClock::time_point origin;
  Duration last_frame_ended{};
};

Loop::Loop(const LoopOptions& options, std::unique_ptr<Stepper> stepper)
    : options_(options), reactor_(std::make_unique<detail::Reactor>()), stepper_(std::move(stepper)) {
  if (options.max_catch_up < 1) throw Misuse{"LoopOptions::max_catch_up must be at least 1"};
  if (options.slice <= Duration{}) throw Misuse{"LoopOptions::slice must be longer than zero"};
  if (!stepper_) throw Misuse{"a Loop needs a Stepper"};
}

// Tasks may use the loop in their destructors.
Loop::~Loop() { scheduler().close(); }

asio::io_context& Loop::io() { return reactor_->io(); }

detail::Workers& Loop::workers() { return *reactor_; }

void Loop::quit() { reactor_->ask_to_stop(Stop::quit); }

LoopOptions Loop::options() const {
  LoopOptions present = options_;
  present.rate = stepper_->rate();
  return present;
}

Stop Loop::run_task(Task<> game) {
  std::optional<detail::SignalWatch> signals;
  if (options_.handle_signals && !run_) signals.emplace([this] { reactor_->ask_to_stop(Stop::signal); });
  start_task(std::move(game));
  const Finally ended{[this] { end_run(); }};
  for (;;) {
    if (const std::optional<Stop> why = frame()) return *why;
    const Duration now = run_->now();
    if (run_->paced && now < run_->pacer.deadline())
      reactor_->sleep_until(run_->origin + std::min(run_->pacer.deadline(), later(now, options_.slice)));
  }
}

void Loop::start_task(Task<> game) {
  if (run_) throw Misuse{"a run was started while the loop is running"};
  run_ = std::make_unique<Run>(options());
  try {
    in_frame_ = true;
    const Finally left{[this] { in_frame_ = false; }};
    stepper_->start(std::move(game));
    finish_frame();
  } catch (...) {
    end_run();
    throw;
  }
  run_->origin = RealClock::now();
}

void Loop::end_run() {
  if (in_frame_) throw Misuse{"Loop::end_run was called inside a frame; call quit() there"};
  if (!run_) return;
  stepper_->stop();
  run_.reset();
  reactor_->forget_stop();
}

Duration Loop::time_to_next_tick() const {
  return run_ && run_->paced ? std::max(run_->pacer.deadline() - run_->now(), Duration{}) : Duration{};
}

std::optional<Stop> Loop::frame() {
  if (!run_) throw Misuse{"Loop::frame needs a run: call begin_run() first"};
  if (std::exchange(in_frame_, true)) throw Misuse{"Loop::frame was called inside a frame"};
  std::optional<Stop> why = own_end();
  {
    const Finally left{[this] { in_frame_ = false; }};
    if (!why) why = poll();
    if (!why) why = run_due_ticks();
    // Piped input arrives all at once, with its end right behind it.
    if (why == Stop::quit && !paused_ && std::ranges::any_of(events_, is_press)) {
      tick();
      finish_frame();
    }
  }
  if (why) end_run();
  return why;
}

std::optional<Stop> Loop::run_due_ticks() {
  Run& run = *run_;
  const Duration began = run.now();
  detail::Pacer::Frame due{.ticks = 1};
  if (run.paced) {
    if (began < run.pacer.deadline()) return std::nullopt;
    monitor_.wait.add(began - run.last_frame_ended);
    monitor_.lateness.add(began - run.pacer.deadline());
    due = run.pacer.take_due(began);
  }

  if (!std::exchange(may_step_, false) && paused_) {
    finish_frame();
    run.last_frame_ended = run.now();
    return std::nullopt;
  }
  std::optional<Stop> why = tick();
  for (int done = 1; !why && !paused_ && done < due.ticks; ++done) {
    why = poll();
    if (!why) why = tick();
  }
  finish_frame();

  run.last_frame_ended = run.now();
  monitor_.work.add(run.last_frame_ended - began);
  monitor_.dropped_ticks += due.dropped;
  if (run.paced && run.last_frame_ended > run.pacer.deadline()) ++monitor_.overruns;
  return why;
}

std::optional<Stop> Loop::poll() {
  reactor_->poll();
  std::erase_if(sources_, [](const auto& source) { return source.expired(); });
  for (const auto& source : sources_) source.lock()->poll(events_);

  for (; events_checked_ < events_.size(); ++events_checked_) {
    const InputEvent& event = events_[events_checked_];
    if (event.kind == InputEvent::Kind::quit ||
        (event.kind == InputEvent::Kind::press && event.control == options_.quit_key)) {
      events_.resize(events_checked_);
      return Stop::quit;
    }
  }
  return reactor_->asked_to_stop();
}

std::optional<Stop> Loop::tick() {
  stepping_.clear();
  std::swap(stepping_, events_);
  events_checked_ = 0;
  ++monitor_.ticks;
  --run_->ticks_left;
  turns_.immediate = 0;
  turns_.ready.wake_all();
  stepper_->step(stepping_);
  return own_end();
}

// An end that nobody outside has asked for.
std::optional<Stop> Loop::own_end() const {
  if (stepper_->over()) return Stop::finished;
  return run_->ticks_left <= 0 ? std::optional{Stop::tick_limit} : std::nullopt;
}

void Loop::finish_frame() {
  const bool game_ended = stepper_->ended();
  if (!game_ended) hooks_.call();
  end_frame(game_ended);
}

}  // namespace tickweave
