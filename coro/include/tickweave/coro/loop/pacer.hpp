#pragma once

#include <cstdint>
#include <tickweave/core/time.hpp>

namespace tickweave::detail {

/// Says when ticks are due. Deadlines are absolute: tick n is due when n + 1 ticks' time has passed, plus whatever time
/// was dropped. Times are measured from the start of the run.
class Pacer {
public:
  Pacer(TickRate rate, int max_catch_up) : rate_(rate), max_catch_up_(max_catch_up) {}

  [[nodiscard]] Duration deadline() const { return rate_.time_of(next_ + 1); }

  struct Frame {
    int ticks = 0;
    std::int64_t dropped = 0;
  };

  /// Takes every tick that is due at `now`: up to the cap to be run, and the rest to be dropped.
  Frame take_due(Duration now) {
    Frame frame;
    for (; frame.ticks < max_catch_up_ && deadline() <= now; ++next_) ++frame.ticks;
    while (deadline() <= now) {
      const std::int64_t behind = 1 + ((now - deadline()) / (rate_.step(0) + Duration{1}));
      frame.dropped += behind;
      next_ += behind;
    }
    return frame;
  }

private:
  TickRate rate_;
  int max_catch_up_;
  std::int64_t next_ = 0;
};

}  // namespace tickweave::detail
