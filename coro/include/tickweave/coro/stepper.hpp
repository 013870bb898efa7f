#pragma once

#include <span>
#include <tickweave/coro/input.hpp>

namespace tickweave {

/// A scheduler and its input, stepped one fixed tick at a time. It knows nothing of real time: a Loop, or a loop of
/// your own, says when.
class Stepper {
public:
  explicit Stepper(TickRate rate = {}) : rate_(rate) {}
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  virtual ~Stepper() = default;

  /// Runs one tick, with `events` as its input. If tasks throw, the tick completes and the first exception comes out.
  virtual void step(std::span<const InputEvent> events) {
    for (const InputEvent& event : events) input_.feed(event);
    scheduler_.tick(rate_, scheduler_.ticks());
  }

  /// Spawns the main task, whose end is the game's. Any earlier one is cancelled.
  void start(Task<> main) {
    stop();
    has_main_ = true;
    scheduler_.game_clock().spawn_into(main_, std::move(main));
  }

  /// Cancels the main task, and forgets that there was one.
  void stop() noexcept {
    has_main_ = false;
    main_.cancel();
  }

  /// Whether the game has come to its own end.
  [[nodiscard]] virtual bool ended() const { return has_main_ && main_.done(); }

  /// Whether there is no reason to step on: the game has ended, or its input has.
  [[nodiscard]] virtual bool over() const { return ended(); }

  [[nodiscard]] Scheduler& scheduler() { return scheduler_; }
  [[nodiscard]] const Scheduler& scheduler() const { return scheduler_; }
  [[nodiscard]] Input& input() { return input_; }
  [[nodiscard]] const Input& input() const { return input_; }
  [[nodiscard]] TickRate rate() const { return rate_; }

protected:
  void set_rate(TickRate rate) { rate_ = rate; }

private:
  TickRate rate_;
  Scheduler scheduler_;
  Input input_{scheduler_};
  bool has_main_ = false;
  Job main_;
};

}  // namespace tickweave
