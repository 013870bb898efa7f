#pragma once

#include <optional>
#include <tickweave/coro/time_waits.hpp>

namespace tickweave {

/// Beats that do not drift: the n-th is due n periods after the first wait began, however late the others resumed.
/// A task that has fallen behind gets the missed beats at once, so the count stays right.
class Periodic {
  class BeatWait final : public detail::DelayWait {
  public:
    explicit BeatWait(Periodic* beats) : DelayWait({}), beats_(beats) {}
    bool start();
    void result() { beats_->last_ = deadline_; }

  private:
    Periodic* beats_;
    Duration deadline_{};
  };

public:
  /// Throws Misuse unless `period` is positive.
  explicit Periodic(AnyDuration period);

  /// A wait that loses a race leaves its beat for the next.
  auto next() & { return make_wait<BeatWait>(this); }

private:
  Duration period_;
  std::optional<Duration> last_;
};

/// Spreads long work over ticks. `co_await budget.spend()` before each piece goes on at once while this tick's share
/// lasts, and otherwise in a later tick. Tasks can share one budget; each then gets at least one piece per tick.
class Budget {
  class SpendWait final : public Wait {
  public:
    SpendWait(Budget* budget, std::int64_t cost) : budget_(budget), cost_(cost) {}
    bool start();
    void result();
    [[nodiscard]] std::string describe() const override { return "the next tick's budget"; }

  private:
    Budget* budget_;
    std::int64_t cost_;
  };

public:
  /// So many units of work per tick. The same in every run.
  explicit Budget(std::int64_t units) : share_(units) {}

  /// So much real time per tick. How far the work gets varies, so keep it away from state that is replayed.
  explicit Budget(AnyDuration real_time) : share_(real_time.count()), timed_(true) {}

  auto spend(std::int64_t units = 1) & { return make_wait<SpendWait>(this, units); }

private:
  void begin(std::int64_t tick);

  std::int64_t share_;
  bool timed_ = false;
  std::int64_t tick_ = -1;
  std::int64_t spent_ = 0;
  std::chrono::steady_clock::time_point began_;
};

}  // namespace tickweave
