#include <algorithm>
#include <bit>
#include <cmath>
#include <tickweave/core/text.hpp>
#include <tickweave/coro/loop/rate_monitor.hpp>

namespace tickweave {
namespace {

// A bin holds the times that share their eight highest bits.
constexpr int kept_bits = 8;
constexpr std::size_t bins_per_octave = 1U << (kept_bits - 1U);

std::size_t bin_of(Duration time) {
  const auto count = static_cast<std::uint64_t>(time.count());
  const auto shift = static_cast<std::size_t>(std::max(0, static_cast<int>(std::bit_width(count)) - kept_bits));
  return (shift * bins_per_octave) + (count >> shift);
}

Duration top_of(std::size_t bin) {
  const std::size_t shift = std::max<std::size_t>(bin / bins_per_octave, 1) - 1;
  return Duration{static_cast<std::int64_t>(((bin - (shift * bins_per_octave) + 1) << shift) - 1)};
}

std::string summary(const TimeStats& stats) {
  return "p50 " + to_text(stats.percentile(50)) + ", p99 " + to_text(stats.percentile(99)) + ", max " +
         to_text(stats.max()) + ", total " + to_text(stats.total()) + '\n';
}

}  // namespace

TimeStats::TimeStats() : bins_(bin_of(Duration::max()) + 1) {}

void TimeStats::add(Duration time) {
  latest_ = std::max(time, Duration{});
  ++bins_[bin_of(latest_)];
  ++count_;
  total_ = later(total_, latest_);
  max_ = std::max(max_, latest_);
}

Duration TimeStats::percentile(double percent) const {
  const double wanted = std::max(1.0, std::ceil(percent * static_cast<double>(count_) / 100));
  std::int64_t seen = 0;
  for (std::size_t bin = 0; bin != bins_.size(); ++bin) {
    seen += bins_[bin];
    if (static_cast<double>(seen) >= wanted) return std::min(top_of(bin), max_);
  }
  return max_;
}

std::string RateMonitor::report() const {
  return std::to_string(work.count()) + " frames, " + std::to_string(ticks) + " ticks, " + std::to_string(overruns) +
         " overruns, " + std::to_string(dropped_ticks) + " ticks dropped\nwork: " + summary(work) +
         "wait: " + summary(wait) + "late: " + summary(lateness);
}

}  // namespace tickweave
