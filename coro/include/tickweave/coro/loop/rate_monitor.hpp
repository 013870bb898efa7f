#pragma once

#include <cstdint>
#include <string>
#include <tickweave/core/time.hpp>
#include <vector>

namespace tickweave {

/// The distribution of any number of durations, in constant memory.
class TimeStats {
public:
  TimeStats();

  void add(Duration time);

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] Duration total() const { return total_; }
  [[nodiscard]] Duration max() const { return max_; }
  [[nodiscard]] Duration latest() const { return latest_; }

  /// The time that `percent` of the samples did not exceed. It may be up to 1% high.
  [[nodiscard]] Duration percentile(double percent) const;

private:
  std::vector<std::int64_t> bins_;
  std::int64_t count_ = 0;
  Duration total_{};
  Duration max_{};
  Duration latest_{};
};

/// What the loop has measured. A frame is one or more ticks and then drawing.
struct RateMonitor {
  /// A few lines for people to read.
  [[nodiscard]] std::string report() const;

  TimeStats work;      ///< Per frame.
  TimeStats wait;      ///< Before each frame.
  TimeStats lateness;  ///< From each frame's deadline to its start.
  std::int64_t ticks = 0;
  std::int64_t overruns = 0;       ///< Frames that ended after the next was due.
  std::int64_t dropped_ticks = 0;  ///< Given up when catching up would have taken too many.
};

}  // namespace tickweave
